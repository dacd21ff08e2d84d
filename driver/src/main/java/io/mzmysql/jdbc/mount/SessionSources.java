package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.DeclaredTable;
import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.jdbc.url.MzUrl;
import io.mzmysql.jdbc.url.OptionValues;
import io.mzmysql.jdbc.url.SourceOptions;
import io.mzmysql.replication.settings.Selection;
import io.mzmysql.replication.settings.UpstreamSettings;
import io.mzmysql.replication.source.Leases;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.source.Wait;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection's handles on the sources of its mirror. */
public final class SessionSources implements AutoCloseable {
  private static final Leases<SharedSources> LEASES = new Leases<>();

  /**
   * What connections must have in common to share declarations.
   *
   * @param login the password; with a source in the URL, its replicator, for which MySQL checks
   *     that
   */
  private record Key(String url, String user, Object login, @Nullable Path dataDir) {}

  private final long openedNanos = System.nanoTime();
  private final @Nullable Source url;
  private final DeclaredOptions options;
  private final Leases.Lease<SharedSources> lease;
  private final Map<Long, Source> handles = new HashMap<>();

  private SessionSources(@Nullable Source url, DeclaredOptions options) throws SQLException {
    this.url = url;
    this.options = options;
    Object login = url == null ? options.password() : url.shared(Object.class, Object::new);
    var key = new Key(options.url().toString(), options.user(), login, options.dataDir());
    lease =
        LEASES.acquire(
            key,
            key.dataDir,
            options.linger(),
            () -> SharedSources.start(url, options),
            SharedSources::revive);
  }

  /** Opens the URL's source, if it has one, and joins the sources that are declared. */
  public static SessionSources open(MzUrl url, OptionValues values) throws SQLException {
    var options = new DeclaredOptions(url, values);
    options.check();
    Source source = url.hasSource() ? Source.open(SourceOptions.settings(url, values)) : null;
    try {
      return new SessionSources(source, options);
    } catch (SQLException | RuntimeException e) {
      if (source != null) {
        source.close();
      }
      throw e;
    }
  }

  public SharedSources shared() {
    return lease.tenant();
  }

  public DeclaredOptions options() {
    return options;
  }

  /** Null if the URL has no source. */
  public @Nullable Source url() {
    return url;
  }

  /** The latest states, without waiting. */
  public Composition latest() {
    return shared().mounts().latest();
  }

  /** The handle through which this connection reads a source; always the same one. */
  public Source handle(Mounts mounts, int index) throws SQLException {
    Mount mount = mounts.list().get(index);
    DeclaredSource declared = mount.declaration();
    if (declared == null) {
      return Objects.requireNonNull(url);
    }
    Source handle = handles.get(declared.id());
    if (handle == null) {
      Set<Long> present = mounts.list().stream().map(Mount::id).collect(Collectors.toSet());
      handles.keySet().retainAll(present);
      handle =
          mount
              .source()
              .borrow(options.read(mounts.declarations().optionsOf(declared)), openedNanos);
      handles.put(declared.id(), handle);
    }
    return handle;
  }

  /** The URL's source, or else the only one: for calls that cannot name a source. */
  public Source only() throws SQLException {
    List<Source> all = all();
    if (url == null && all.size() != 1) {
      throw JdbcErrors.illegal(
          "This call needs a mirror of one source, and this has %d. Use SQL instead."
              .formatted(all.size()));
    }
    return all.get(0);
  }

  /** The handles on all sources. */
  public List<Source> all() throws SQLException {
    Mounts mounts = shared().mounts();
    List<Source> all = new ArrayList<>();
    for (int i = 0; i < mounts.list().size(); i++) {
      all.add(handle(mounts, i));
    }
    return all;
  }

  /**
   * Tries a statement after the earlier ones of its transaction, and asks MySQL about what it adds.
   */
  public void check(List<Editor.Change> earlier, Editor.Change change) throws SQLException {
    Editor editor = shared().edit(earlier);
    long firstNew = editor.result().nextId();
    editor.toValidate().clear();
    change.apply(editor);
    Declarations result = editor.result();
    for (String connection : result.connections().keySet()) {
      UpstreamSettings upstream = upstream(result.optionsOfConnection(connection));
      if (editor.toValidate().contains(connection)) {
        Probes.logIn(upstream);
      }
    }
    Map<String, List<DeclaredTable>> added =
        result.tables().values().stream()
            .filter(table -> table.id() >= firstNew)
            .collect(Collectors.groupingBy(DeclaredTable::source));
    for (Map.Entry<String, List<DeclaredTable>> tables : added.entrySet()) {
      DeclaredSource source = result.sources().get(tables.getKey());
      Probes.tables(
          source == null
              ? Objects.requireNonNull(url).settings().upstream()
              : upstream(result.optionsOf(source)),
          tables.getValue());
    }
  }

  private UpstreamSettings upstream(Map<String, String> declared) throws SQLException {
    return options.settings("", declared, Selection.NOTHING, null).upstream();
  }

  public void commit(List<Editor.Change> changes, Wait wait) throws SQLException {
    shared().commit(changes, wait);
  }

  @Override
  public void close() {
    try (url) {
      lease.close();
    }
  }
}
