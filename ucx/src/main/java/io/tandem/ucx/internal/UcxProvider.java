package io.tandem.ucx.internal;

import io.tandem.transport.internal.host.Fabric;
import java.io.IOException;
import java.util.function.IntPredicate;

/** The way into this module. */
public final class UcxProvider implements Fabric.Provider {
    @Override
    public Fabric open(boolean trustsNetwork, boolean survives, IntPredicate sharesHost) throws IOException {
        Library.require();
        Context context = new Context(trustsNetwork);
        try {
            return new UcxFabric(context, survives, sharesHost);
        } catch (IOException e) {
            context.close();
            throw e;
        }
    }
}
