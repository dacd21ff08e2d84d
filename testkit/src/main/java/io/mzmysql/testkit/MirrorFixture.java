package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * A saved {@code dataDir}, opened with no MySQL. It works on a temporary copy and only reads the
 * saved folder, so any number of JVMs can open that at once.
 */
public final class MirrorFixture implements AutoCloseable {
  private final Path copy;
  private final DataSource source;

  /** Keeps the mirror open between the tests' own connections. */
  private final Connection keeper;

  private MirrorFixture(Url url, Path copy) throws SQLException {
    this.copy = copy;
    source = inFolder(url, copy).with(List.of("offline=true")).mirrorDataSource();
    keeper = source.getConnection();
  }

  /** Mirrors the URL's databases into a folder, or brings the folder up to date. */
  public static void save(String url, Path folder) throws SQLException {
    try (Mirror mirror = Mirror.open(inFolder(Url.parse(url), folder).forMirror())) {
      mirror.sync();
    }
  }

  /** Opens a folder with the URL and login that it was saved with. The host is not contacted. */
  public static MirrorFixture open(String url, Path saved) throws IOException, SQLException {
    Path copy = Files.createTempDirectory("mzmysql-fixture-");
    try {
      copyTree(saved, copy);
      return new MirrorFixture(Url.parse(url), copy);
    } catch (IOException | SQLException e) {
      deleteTree(copy);
      throw e;
    }
  }

  /** Connections that read the saved state. */
  public DataSource dataSource() {
    return source;
  }

  /** Removes the copy. Close the connections first. */
  @Override
  public void close() throws IOException, SQLException {
    keeper.close();
    deleteTree(copy);
  }

  private static Url inFolder(Url url, Path folder) {
    return url.with(List.of("dataDir=" + URLEncoder.encode(folder.toString(), UTF_8), "linger=0s"));
  }

  private static void deleteTree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  /** Without the files' modes, since the saved ones may be read-only. */
  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from.toRealPath())) {
      for (Path path : paths.toList()) {
        Path target = to.resolve(from.toRealPath().relativize(path).toString());
        if (Files.isDirectory(path)) {
          Files.createDirectories(target);
        } else {
          try (var out = Files.newOutputStream(target)) {
            Files.copy(path, out);
          }
        }
      }
    }
  }
}
