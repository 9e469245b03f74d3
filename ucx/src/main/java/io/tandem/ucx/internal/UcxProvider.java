package io.tandem.ucx.internal;

import io.tandem.transport.internal.host.Fabric;
import java.io.IOException;

/** The way into this module. */
public final class UcxProvider implements Fabric.Provider {
    @Override
    public Fabric open(boolean trustsNetwork) throws IOException {
        Library.require();
        Context context = new Context(trustsNetwork);
        try {
            return new UcxFabric(context, new Worker(context));
        } catch (IOException e) {
            context.close();
            throw e;
        }
    }
}
