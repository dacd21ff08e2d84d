package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Editor;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One state of each source, seen as one mirror. */
public final class Composition implements Editor.Surroundings {
  private final Mounts mounts;
  private final List<MirrorState> states;

  /** Null if nothing is renamed or added to the URL's source, whose state then serves as it is. */
  private final @Nullable Namespace namespace;

  Composition(Mounts mounts, List<MirrorState> states, @Nullable Namespace namespace) {
    this.mounts = mounts;
    this.states = states;
    this.namespace = namespace;
  }

  public Mounts mounts() {
    return mounts;
  }

  /** In the order of the mounts. */
  public List<MirrorState> states() {
    return states;
  }

  /** The same, with another state of one source. */
  @SuppressWarnings("ReferenceEquality") // Each change publishes a new instance.
  public Composition with(int mount, MirrorState state) {
    if (states.get(mount) == state) {
      return this;
    }
    MirrorState[] changed = states.toArray(new MirrorState[0]);
    changed[mount] = state;
    return mounts.compose(List.of(changed));
  }

  /** What queries are bound against. */
  public MirrorState state() {
    return namespace == null ? states.get(0) : namespace.state();
  }

  /** The place among the mounts of the source that holds a table of this catalog. */
  public int mountOf(TableName table) {
    Namespace.Origin origin = origin(table);
    return origin == null ? 0 : origin.mount();
  }

  /** The name that a table of this catalog has in its source. */
  public TableName upstreamOf(TableName table) {
    Namespace.Origin origin = origin(table);
    return origin == null ? table : origin.upstream();
  }

  /** Whether a source holds one of the tables, or may once it has caught up. */
  public boolean needs(int mount, Set<TableName> tables) {
    if (namespace == null) {
      return true;
    }
    for (TableName table : tables) {
      if (mayHold(mount, table)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayHold(int index, TableName table) {
    Namespace.Origin origin = origin(table);
    if (origin != null) {
      return origin.mount() == index;
    }
    Mount mount = mounts.list().get(index);
    if (mount.isUrl()) {
      return urlHasDatabase(table.database())
          || !mounts.declarations().databases().contains(table.database());
    }
    return mount.fills(table.database()) && !urlHas(table);
  }

  Set<TableName> ambiguous() {
    return namespace == null ? Set.of() : namespace.ambiguous();
  }

  @Override
  public @Nullable String urlSource() {
    Mount url = mounts.url();
    return url == null ? null : Mount.key(url.source());
  }

  @Override
  public boolean urlHasDatabase(String name) {
    return mounts.url() != null && states.get(0).catalog().database(name) != null;
  }

  @Override
  public Editor.@Nullable Implied implied(TableName name) {
    boolean declared = mounts.declarations().tables().containsKey(name);
    return declared || (origin(name) == null && !urlHas(name))
        ? null
        : new Editor.Implied(
            Mount.key(mounts.list().get(mountOf(name)).source()), upstreamOf(name));
  }

  private boolean urlHas(TableName name) {
    return mounts.url() != null
        && (states.get(0).catalog().table(name) != null
            || states.get(0).catalog().view(name) != null);
  }

  private Namespace.@Nullable Origin origin(TableName table) {
    return namespace == null ? null : namespace.origin(table);
  }
}
