package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Script;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file of {@code cases/}. Its {@code before} section arrives by copy and its {@code after}
 * section by binlog; then all tables, and the {@code check} queries, must equal MySQL's.
 */
record ReplicationCase(String name, String text) {
  private static final Pattern NEEDS = Pattern.compile("(?m)^-- needs: ([\\d.]+)");

  /** A kind of server to which the case does not apply, and why. */
  private static final Pattern NOT_ON = Pattern.compile("(?m)^-- not on (\\w+): (.*)");

  private static final Pattern REDEFINES = Pattern.compile("(?i)\\b(ALTER|RENAME|DROP)\\b");

  /** The cases whose names match the system property {@code cases}; by default all. */
  static List<ReplicationCase> all() throws IOException, URISyntaxException {
    return in("/cases");
  }

  /** Likewise for another folder of resources. */
  static List<ReplicationCase> in(String folder) throws IOException, URISyntaxException {
    Pattern wanted = Pattern.compile(System.getProperty("cases", ""));
    List<ReplicationCase> cases = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Path.of(ReplicationCase.class.getResource(folder).toURI()))) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        if (wanted.matcher(name).find()) {
          cases.add(new ReplicationCase(name, Files.readString(file)));
        }
      }
    }
    return cases;
  }

  void play(MySqlServer server, String... options) throws SQLException {
    Matcher needs = NEEDS.matcher(text);
    Matcher notOn = NOT_ON.matcher(text);
    while (notOn.find()) {
      assumeTrue(ServerKind.valueOf(notOn.group(1)) != server.kind(), notOn.group(2));
    }
    if (needs.find()) {
      assumeTrue(server.isAtLeast(needs.group(1)), "needs MySQL " + needs.group(1));
    }
    try (TestDatabase other = new TestDatabase(server);
        TestDatabase db = new TestDatabase(server)) {
      String script =
          server.kind().adapt(text).replace("${db}", db.name()).replace("${other}", other.name());
      Session writer = db.connect();
      writer.run(section(script, "before"));
      Mirror mirror = db.openMirror(options).sync();
      writer.run(section(script, "after"));
      mirror.assertSameTables(db.mysql());
      for (String query : section(script, "check")) {
        mirror.assertSameRows(db.mysql(), query);
      }
      // Copying a table again would hide a wrong decoder, so a case has to allow it.
      // A poll sees only the outcome of DDL, and copies a table whose columns have changed.
      boolean polledDdl = server.kind() == ServerKind.POLL && REDEFINES.matcher(text).find();
      boolean allowed =
          text.contains("-- reloads: allowed") || text.contains("-- reloads on " + server.kind());
      if (!allowed && !polledDdl) {
        assertThat(Reloads.of(mirror)).isEmpty();
      }
    }
  }

  private static String[] section(String script, String marker) {
    return Stream.of(script.split("(?m)^-- (?=before$|after$|check$)"))
        .filter(part -> part.startsWith(marker + "\n"))
        .flatMap(part -> Script.split(part.substring(marker.length())).stream())
        .toArray(String[]::new);
  }

  @Override
  public String toString() {
    return name;
  }
}
