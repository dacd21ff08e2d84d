package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.Measurement;
import io.mzmysql.testkit.ChildJvm;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A worker in a JVM of its own. */
final class Child implements AutoCloseable {
  private final ChildJvm jvm;

  Child(List<String> flags, String classPath, Class<?> worker, String... arguments)
      throws IOException {
    jvm = new ChildJvm(flags, classPath, worker.getName(), arguments);
  }

  /** Waits for the worker's next measurement. */
  Measurement next() throws IOException {
    return Measurement.parse(jvm.awaitLine(Measurement.PREFIX));
  }

  /** Has a {@link io.mzmysql.benchmarks.worker.QueryWorker} run a command. */
  Measurement ask(Object... command) throws IOException {
    jvm.send(Arrays.stream(command).map(String::valueOf).collect(Collectors.joining("\t")));
    return next();
  }

  Measurement sync() throws IOException {
    return ask("execute", "CALL mz_sync()");
  }

  /** Lets the worker end by itself, so that its files and any recording are complete. */
  @Override
  public void close() throws IOException {
    jvm.finish().forEach(System.err::println);
  }
}
