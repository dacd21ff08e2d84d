package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A mysqld program, and a cached data folder that spares each server its initialisation. */
record Installation(Product product, Path mysqld) {
  private static final Path CACHE =
      Path.of(
          Objects.requireNonNullElse(
              System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"));
  private static final Path TEMPLATES = CACHE.resolve("mzmysql-testkit");

  static Installation inCache(String version) {
    return new Installation(Product.MYSQL, prefix(version).resolve("bin/mysqld"));
  }

  void installIfAbsent(Supplier<Path> micromamba, String version) throws IOException {
    makeOnce(
        mysqld,
        () ->
            run(
                List.of(
                    micromamba.get().toString(),
                    "create",
                    "--quiet",
                    "--yes",
                    "--prefix=" + prefix(version),
                    "--channel=conda-forge",
                    "mysql-server=" + version,
                    "mysql-client=" + version)));
  }

  /**
   * The command that runs this mysqld on a data folder, whatever the machine's option files say.
   */
  List<String> command(Path data, List<String> flags) {
    List<String> command = new ArrayList<>(List.of(mysqld.toString(), "--no-defaults"));
    command.add("--user=" + System.getProperty("user.name"));
    command.add("--datadir=" + data);
    // A server that starts deletes every temporary table that it finds in this folder.
    command.add("--tmpdir=" + data.getParent());
    command.addAll(flags);
    return command;
  }

  /** Makes an initialised data folder that suits a server with these flags. */
  void createDataFolder(Path data, List<String> flags) throws IOException {
    List<String> fixedAtInitialisation =
        flags.stream().filter(flag -> flag.matches("--lower.case.table.names=.*")).toList();
    String identity = mysqld.toRealPath() + " " + Files.getLastModifiedTime(mysqld);
    UUID key = UUID.nameUUIDFromBytes((identity + fixedAtInitialisation).getBytes(UTF_8));
    Path template = TEMPLATES.resolve(key.toString());
    makeOnce(template, () -> initialise(template, fixedAtInitialisation));
    try (Stream<Path> files = Files.walk(template)) {
      for (Path file : files.toList()) {
        Files.copy(file, data.resolve(template.relativize(file)));
      }
    }
  }

  private void initialise(Path template, List<String> fixedFlags) throws IOException {
    Path data = Files.createTempDirectory(TEMPLATES, "unfinished");
    Path script = TEMPLATES.resolve("account.sql");
    Files.writeString(
        script,
        """
        CREATE USER '%1$s'@'%%' IDENTIFIED BY '%2$s';
        GRANT ALL ON *.* TO '%1$s'@'%%' WITH GRANT OPTION;
        """
            .formatted(MySqlServer.USER, MySqlServer.PASSWORD));
    product.initialise(this, data, fixedFlags, script);
    Files.move(data, template);
  }

  private static Path prefix(String version) {
    return CACHE.resolve("mysql-" + version);
  }

  private interface Step {
    void run() throws IOException;
  }

  /** The cache is shared by all threads and JVMs of the user, hence both locks. */
  private static synchronized void makeOnce(Path result, Step make) throws IOException {
    Files.createDirectories(TEMPLATES);
    try (FileChannel lock = FileChannel.open(TEMPLATES.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(result)) {
        make.run();
      }
    }
  }

  static void run(List<String> command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output);
    }
  }
}
