package io.mzmysql.replication.source;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The locked, owner-only folder of one source: the user's {@code dataDir}, or a temporary one. */
final class DataFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);
  private static final String TEMPORARY_PREFIX = "mzmysql-mirror-";

  private static final String STORE = "store";

  private final Path root;
  private final FolderLock lock;
  private final boolean temporary;

  private DataFolder(Path root, FolderLock lock, boolean temporary) {
    this.root = root;
    this.lock = lock;
    this.temporary = temporary;
  }

  static DataFolder open(@Nullable Path dataDir) throws SQLException {
    Path temporaries = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      Path root =
          dataDir == null
              ? Files.createTempDirectory(temporaries, TEMPORARY_PREFIX)
              : prepare(dataDir);
      FolderLock lock = FolderLock.tryAcquire(root);
      if (lock == null) {
        throw SourceErrors.folderInUse(root);
      }
      if (dataDir == null) {
        sweepBeside(root);
      }
      return new DataFolder(root, lock, dataDir == null);
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(dataDir == null ? temporaries : dataDir, e);
    }
  }

  /** A folder that holds other files keeps its mode; ours inside it are private all the same. */
  private static Path prepare(Path dataDir) throws IOException {
    Files.createDirectories(dataDir);
    try (Stream<Path> entries = Files.list(dataDir)) {
      if (entries.findAny().isEmpty() && Files.isWritable(dataDir)) {
        PrivateFiles.restrict(dataDir);
      }
    }
    return dataDir;
  }

  /** Deletes this user's temporary folders that a killed JVM left. */
  private static void sweepBeside(Path own) {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(own.resolveSibling(""), TEMPORARY_PREFIX + "*")) {
      for (Path folder : folders) {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
            && FolderLock.wasAcquired(folder)
            && Files.getOwner(folder).equals(Files.getOwner(own))) {
          FolderLock lock = FolderLock.tryAcquire(folder);
          if (lock != null) {
            new DataFolder(folder, lock, true).close();
          }
        }
      }
    } catch (IOException e) {
      LOG.debug("Old temporary folders are left for the next sweep", e);
    }
  }

  Path root() {
    return root;
  }

  boolean isTemporary() {
    return temporary;
  }

  boolean hasStore() {
    try (Stream<Path> files = Files.walk(root.resolve(STORE))) {
      return files.anyMatch(Files::isRegularFile);
    } catch (IOException e) {
      return false;
    }
  }

  Path store() throws IOException {
    Path store = Files.createDirectories(root.resolve(STORE));
    PrivateFiles.restrict(store);
    return store;
  }

  void deleteStore() throws SQLException {
    try {
      PrivateFiles.deleteTree(store());
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(root, e);
    }
  }

  /** Keeps a damaged store, which may hold history, under another name. */
  Path setStoreAside() throws IOException {
    String time =
        DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT)
            .format(Instant.now().atOffset(ZoneOffset.UTC));
    return Files.move(store(), root.resolve("damaged-" + time));
  }

  @Override
  public void close() {
    try (lock) {
      if (temporary) {
        PrivateFiles.deleteTree(root);
      }
    } catch (IOException e) {
      LOG.warn("Cannot release {}", root, e);
    }
  }
}
