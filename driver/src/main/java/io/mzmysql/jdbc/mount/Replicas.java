package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.DeclarationText;
import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.source.DeclarationFolder;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.SourceErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The replicators of the declared sources, and their folder. For one thread at a time. */
final class Replicas implements AutoCloseable {
  private final DeclaredOptions options;
  private final Function<Source, CatalogWatcher> watchers;
  private final Map<Long, Source> running = new ConcurrentHashMap<>();
  private volatile @Nullable DeclarationFolder folder;

  Replicas(DeclaredOptions options, Function<Source, CatalogWatcher> watchers) {
    this.options = options;
    this.watchers = watchers;
  }

  /** What the {@code dataDir} holds. A URL with a source leaves it alone until there is need. */
  Declarations load() throws SQLException {
    Path dataDir = options.dataDir();
    boolean urlHasSource = options.url().hasSource();
    String saved =
        dataDir != null && (!urlHasSource || DeclarationFolder.existsIn(dataDir))
            ? open(dataDir).declarations()
            : null;
    return saved == null ? Declarations.initial(urlHasSource) : DeclarationText.read(saved);
  }

  /** Makes sure that declarations can be saved. */
  void claimFolder() throws SQLException {
    Path dataDir = options.dataDir();
    if (dataDir != null && folder == null) {
      if (DeclarationFolder.existsIn(dataDir)) {
        throw SourceErrors.folderInUse(dataDir);
      }
      open(dataDir);
    }
  }

  private DeclarationFolder open(Path dataDir) throws SQLException {
    var owner =
        new DeclarationFolder.Owner(
            options.user(), options.url().hasSource() ? null : options.password());
    DeclarationFolder opened = DeclarationFolder.open(dataDir, owner);
    folder = opened;
    return opened;
  }

  void save(Declarations declarations) throws SQLException {
    DeclarationFolder own = folder;
    if (own != null) {
      own.save(DeclarationText.write(declarations));
    }
  }

  Map<Long, Source> running() {
    return running;
  }

  /** Opens the replicators that are missing. */
  void open(Declarations all) throws SQLException {
    for (DeclaredSource declared : all.sources().values()) {
      if (!running.containsKey(declared.id())) {
        Source source = Source.openDeclared(settings(declared, all, all), declared.paused());
        source.watchers().add(watchers.apply(source));
        running.put(declared.id(), source);
      }
    }
  }

  /**
   * Changes, pauses and resumes replicators until each source runs as declared.
   *
   * @param fallback declarations whose tables stay stored too, so that they can be gone back to
   */
  void run(Declarations all, Declarations fallback) throws SQLException {
    for (DeclaredSource declared : all.sources().values()) {
      Source source = Objects.requireNonNull(running.get(declared.id()));
      source.change(settings(declared, all, fallback));
      if (declared.paused()) {
        source.pause();
      } else {
        source.resume();
      }
    }
  }

  private SourceSettings settings(DeclaredSource source, Declarations all, Declarations fallback)
      throws SQLException {
    List<DeclaredTable> tables = new ArrayList<>(all.tablesOf(source.name()));
    DeclaredSource widest = fallback.sources().get(source.name());
    if (widest != null && widest.id() == source.id()) {
      tables.addAll(fallback.tablesOf(source.name()));
    } else {
      widest = source;
    }
    DeclarationFolder own = folder;
    return options.settings(
        source.name(),
        all.optionsOf(source),
        Selections.of(widest, tables),
        own == null ? null : own.ofSource(source.id()));
  }

  /** Stops the replicators of all other sources, and deletes their data. */
  void keepOnly(Declarations all) throws SQLException {
    List<Long> kept = all.sources().values().stream().map(DeclaredSource::id).toList();
    for (Long id : List.copyOf(running.keySet())) {
      if (!kept.contains(id)) {
        Objects.requireNonNull(running.remove(id)).close();
      }
    }
    DeclarationFolder own = folder;
    if (own != null) {
      own.keepSources(kept);
    }
  }

  @Override
  public void close() {
    running.values().forEach(Source::close);
    DeclarationFolder own = folder;
    if (own != null) {
      own.close();
    }
  }
}
