import io.netty.buffer.ByteBuf;
import io.tandem.PoolBuffer;
import io.tandem.Session;
import io.tandem.Tandem;

/** A program that calls byteBuf() and brings no Netty. */
public class NoLibraries {
    public static void main(String[] arguments) {
        try (Session session = Tandem.open();
                PoolBuffer buffer = session.pool().acquire(8)) {
            ByteBuf view = buffer.byteBuf().setByte(7, 42);
            System.out.println(view.readableBytes() + " " + buffer.byteBuffer().get(7));
        }
    }
}
