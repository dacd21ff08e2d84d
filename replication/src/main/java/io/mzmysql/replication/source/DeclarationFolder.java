package io.mzmysql.replication.source;

import io.mzmysql.replication.settings.Secret;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The locked, owner-only part of a {@code dataDir} that holds what was declared in SQL: one file of
 * declarations, secrets included, and a folder for each declared source.
 */
public final class DeclarationFolder implements AutoCloseable {
  private static final String FOLDER = "declared";
  private static final String FILE = "declarations.properties";
  private static final String SOURCE_PREFIX = "source-";
  private static final int FORMAT = 1;

  /**
   * Whose declarations they are.
   *
   * @param password null if MySQL checks it, as it does for a URL with a source
   */
  public record Owner(String user, @Nullable Secret password) {
    /** What the file keeps in place of the password. */
    String proof() {
      return password == null
          ? "mysql"
          : password.value().isEmpty() ? "none" : PasswordHash.of(password);
    }

    boolean isProvedBy(String proof) {
      boolean hashed = !proof.equals("mysql") && !proof.equals("none");
      return hashed
          ? password != null && PasswordHash.matches(proof, password)
          : proof.equals(proof());
    }
  }

  private final DataFolder folder;
  private final Properties stored;

  private DeclarationFolder(DataFolder folder, Properties stored) {
    this.folder = folder;
    this.stored = stored;
  }

  public static boolean existsIn(Path dataDir) {
    return Files.exists(dataDir.resolve(FOLDER).resolve(FILE));
  }

  public static DeclarationFolder open(Path dataDir, Owner owner) throws SQLException {
    DataFolder folder = DataFolder.open(dataDir.resolve(FOLDER));
    DeclarationFolder opened = null;
    try {
      PrivateFiles.restrict(folder.root());
      opened =
          new DeclarationFolder(folder, existsIn(dataDir) ? read(dataDir, owner) : header(owner));
      return opened;
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(dataDir, e);
    } finally {
      if (opened == null) {
        folder.close();
      }
    }
  }

  private static Properties header(Owner owner) {
    Properties header = new Properties();
    header.setProperty("format", Integer.toString(FORMAT));
    header.setProperty("user", owner.user());
    header.setProperty("loginHash", owner.proof());
    return header;
  }

  private static Properties read(Path dataDir, Owner owner) throws IOException, SQLException {
    Path file = dataDir.resolve(FOLDER).resolve(FILE);
    Properties stored = PrivateFiles.readChecked(file);
    if (stored == null) {
      throw SourceErrors.declarationsDamaged(file);
    }
    if (Integer.parseInt(stored.getProperty("format")) > FORMAT) {
      throw SourceErrors.newerFormat(dataDir);
    }
    if (!owner.user().equals(stored.getProperty("user"))
        || !owner.isProvedBy(stored.getProperty("loginHash"))) {
      throw SourceErrors.otherLogin(dataDir);
    }
    return stored;
  }

  /** Null if none were ever saved. */
  public @Nullable String declarations() {
    return stored.getProperty("declarations");
  }

  public void save(String declarations) throws SQLException {
    stored.setProperty("declarations", declarations);
    try {
      PrivateFiles.writeChecked(folder.root().resolve(FILE), stored);
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    }
  }

  public Path ofSource(long id) {
    return folder.root().resolve(SOURCE_PREFIX + id);
  }

  /** Deletes the folders of all other sources, also those that a crash has left. */
  public void keepSources(Collection<Long> ids) throws SQLException {
    List<Path> kept = ids.stream().map(this::ofSource).toList();
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(folder.root(), SOURCE_PREFIX + "*")) {
      for (Path each : folders) {
        if (!kept.contains(each)) {
          PrivateFiles.deleteTree(each);
        }
      }
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    }
  }

  @Override
  public void close() {
    folder.close();
  }
}
