import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import io.tandem.Tandem;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Sums the numbers of all partitions by an allreduce. The tasks of a Spark barrier stage are the ranks. */
public final class SparkAllreduce {
    private static final int PARTITIONS = 3;

    private SparkAllreduce() {}

    public static void main(String[] arguments) {
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("allreduce"))) {
            JavaRDD<Long> numbers =
                    spark.parallelize(LongStream.rangeClosed(1, 100).boxed().toList(), PARTITIONS);
            String secret = UUID.randomUUID().toString();
            // Spark has barrier stages only in its Scala API.
            List<String> lines = numbers.rdd()
                    .barrier()
                    .mapPartitions(
                            (Task) own -> CollectionConverters.asScala(sum(CollectionConverters.asJava(own), secret)),
                            false,
                            ClassTag.apply(String.class))
                    .toJavaRDD()
                    .collect();
            lines.forEach(System.out::println);
        }
    }

    private interface Task
            extends scala.Function1<scala.collection.Iterator<Long>, scala.collection.Iterator<String>>, Serializable {}

    private static Iterator<String> sum(Iterator<Long> numbers, String secret) {
        long own = 0;
        while (numbers.hasNext()) {
            own += numbers.next();
        }
        try (Session session = join(BarrierTaskContext.get(), secret)) {
            long total = session.world().allreduce(own, Reduction.SUM);
            return List.of("rank " + session.rank() + " has " + own + " of " + total)
                    .iterator();
        }
    }

    /** Every task calls Spark's allGather once, and rank 0 says in it where it listens. */
    private static Session join(BarrierTaskContext task, String secret) {
        SessionBuilder builder = Tandem.builder().size(task.numPartitions()).secret(secret);
        if (task.partitionId() > 0) {
            return builder.rank(task.partitionId())
                    .coordinator(task.allGather("")[0])
                    .open();
        }
        String host = task.getTaskInfos()[0].address().replaceFirst(":[0-9]+$", "");
        return builder.coordinateOnFreePort(host, task::allGather).open();
    }
}
