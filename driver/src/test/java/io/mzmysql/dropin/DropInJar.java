package io.mzmysql.dropin;

import io.mzmysql.testkit.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jar under test, as the build leaves it. */
final class DropInJar {
  static final Path PATH = Path.of("target/mzmysql-all.jar").toAbsolutePath();
  static final String DRIVER = "io.mzmysql.jdbc.MzDriver";

  private DropInJar() {}

  /** Starts a program with nothing on its class path but itself, the jar and these libraries. */
  static ChildJvm start(
      List<String> flags, Class<?> program, List<Class<?>> libraries, String... arguments)
      throws IOException {
    String classPath =
        Stream.concat(Stream.of(program), libraries.stream())
            .map(ChildJvm::locationOf)
            .collect(Collectors.joining(File.pathSeparator, PATH + File.pathSeparator, ""));
    return new ChildJvm(flags, classPath, program.getName(), arguments);
  }
}
