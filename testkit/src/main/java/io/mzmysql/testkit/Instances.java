package io.mzmysql.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/**
 * Chooses where MySQL comes from: a named mysqld, Docker, or conda-forge, in that order. MariaDB is
 * the machine's own program.
 */
final class Instances {
  /** Where Debian puts it, which is not on an ordinary user's PATH. */
  private static final Path DEBIAN_MARIADBD = Path.of("/usr/sbin/mariadbd");

  private Instances() {}

  static Instance create(Product product) throws IOException {
    return product == Product.MARIADB ? mariaDb() : mySql();
  }

  /** Skips the calling test if there is no MariaDB, unless {@code mariadb.required} is set. */
  private static Instance mariaDb() throws IOException {
    String named = System.getProperty("mariadb.mariadbd", "");
    Path mariadbd =
        named.isBlank() ? onPath("mariadbd").orElse(DEBIAN_MARIADBD) : Path.of(named.strip());
    if (named.isBlank() && !Boolean.getBoolean("mariadb.required")) {
      assumeTrue(
          Files.isExecutable(mariadbd),
          "MariaDB is absent: install mariadb-server, or set -Dmariadb.mariadbd=/path/to/mariadbd");
    }
    return new LocalInstance(new Installation(Product.MARIADB, mariadbd));
  }

  private static Instance mySql() throws IOException {
    String named = System.getProperty("mysql.mysqld", "");
    if (!named.isBlank()) {
      return new LocalInstance(new Installation(Product.MYSQL, Path.of(named.strip())));
    }
    String version = System.getProperty("mysql.version", "8.4").strip();
    if (dockerIsConfigured() && ContainerInstance.dockerRuns()) {
      return new ContainerInstance(version);
    }
    Installation cached = Installation.inCache(version);
    cached.installIfAbsent(() -> onPath("micromamba").orElseThrow(Instances::noMySql), version);
    return new LocalInstance(cached);
  }

  /**
   * Testcontainers takes seconds to find that there is no Docker, so it is asked only on a hint.
   */
  private static boolean dockerIsConfigured() {
    Path home = Path.of(System.getProperty("user.home"));
    return System.getenv("DOCKER_HOST") != null
        || Files.exists(Path.of("/var/run/docker.sock"))
        || Files.exists(home.resolve(".docker/run/docker.sock"))
        || Files.exists(home.resolve(".testcontainers.properties"));
  }

  private static Optional<Path> onPath(String program) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Arrays.stream(path.split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static IllegalStateException noMySql() {
    return new IllegalStateException(
        "No MySQL server is available. Name one with -Dmysql.mysqld=/path/to/mysqld, or start"
            + " Docker, or put micromamba on the PATH so that one is installed from conda-forge.");
  }
}
