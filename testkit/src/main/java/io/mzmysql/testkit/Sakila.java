package io.mzmysql.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

/** Oracle's Sakila sample database, read from the folder that {@code sakila.dir} names. */
public final class Sakila {
  private static final Set<ServerKind> LOADED = EnumSet.noneOf(ServerKind.class);

  private Sakila() {}

  /** The folder with the sample's files. Skips the calling test when it is absent. */
  public static Path folder() {
    Path folder = Path.of(System.getProperty("sakila.dir", "../../shared/sakila"));
    assumeTrue(Files.isDirectory(folder), "Sakila is absent: there is no folder " + folder);
    return folder;
  }

  /** Loads the sample into the shared server, once, and gives its name. Tests only read it. */
  public static String database() throws IOException, SQLException {
    return database(ServerKind.chosen());
  }

  /** Likewise for the shared server of a kind. */
  public static synchronized String database(ServerKind kind) throws IOException, SQLException {
    Path folder = folder();
    if (!LOADED.contains(kind)) {
      try (Session session = MySqlServer.shared(kind).connect("")) {
        session.runScript(Files.readString(folder.resolve("sakila-mv-schema.sql")));
        session.runScript(Files.readString(folder.resolve("sakila-mv-data.sql")));
      }
      LOADED.add(kind);
    }
    return "sakila";
  }
}
