import com.sun.jna.Native;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.util.Version;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Tandem;
import java.net.InetAddress;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** A program on SLF4J 1.7, JNA and Netty 4.1, which logs what it finds. */
public class OwnLibraries {
    public static void main(String[] arguments) {
        EpollEventLoopGroup loops = new EpollEventLoopGroup(1);
        try (Session session = Tandem.open();
                PoolBuffer buffer = session.pool().acquire(1)) {
            boolean serving = new ServerBootstrap()
                    .group(loops)
                    .channel(EpollServerSocketChannel.class)
                    .childHandler(new ChannelInboundHandlerAdapter())
                    .bind(InetAddress.getLoopbackAddress(), 0)
                    .syncUninterruptibly()
                    .channel()
                    .isActive();
            buffer.byteBuf().setByte(0, 20 + session.rank());
            session.world().allreduce(buffer.span(ElementType.BYTE), Reduction.SUM);
            LoggerFactory.getLogger("program")
                    .info(
                            "JNA {}, Netty {}, serving {}, sum {}",
                            Native.class.getPackage().getImplementationVersion(),
                            Version.identify().values().stream()
                                    .map(Version::artifactVersion)
                                    .distinct()
                                    .toList(),
                            serving,
                            buffer.byteBuf().getByte(0));
        } finally {
            loops.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        }
    }
}
