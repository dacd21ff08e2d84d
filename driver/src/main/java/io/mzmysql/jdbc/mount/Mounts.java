package io.mzmysql.jdbc.mount;

import io.mzmysql.jdbc.declare.Declarations;
import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running sources under one version of the declarations. The URL's source comes first. */
public final class Mounts {
  /** Enough for the latest catalog and those that transactions still hold. */
  private static final int KEPT_NAMESPACES = 4;

  private final Declarations declarations;
  private final List<Mount> list;
  private final boolean urlOnly;

  /** The latest first. All connections get the same catalog, and so share bound queries. */
  private volatile List<Namespace> namespaces = List.of();

  private volatile @Nullable Composition latest;

  Mounts(Declarations declarations, @Nullable Source url, Map<Long, Source> running) {
    this.declarations = declarations;
    List<Mount> mounts = new ArrayList<>();
    if (url != null) {
      mounts.add(new Mount(url, null, declarations));
    }
    for (DeclaredSource source : declarations.sources().values()) {
      mounts.add(new Mount(Objects.requireNonNull(running.get(source.id())), source, declarations));
    }
    list = List.copyOf(mounts);
    urlOnly =
        url != null
            && list.size() == 1
            && declarations.tables().isEmpty()
            && declarations.databases().isEmpty();
  }

  public Declarations declarations() {
    return declarations;
  }

  public List<Mount> list() {
    return list;
  }

  @Nullable Mount url() {
    return !list.isEmpty() && list.get(0).isUrl() ? list.get(0) : null;
  }

  /** The latest states, without waiting. */
  public Composition latest() {
    Composition known = latest;
    if (known == null || !isLatest(known)) {
      MirrorState[] states = new MirrorState[list.size()];
      for (int i = 0; i < states.length; i++) {
        states[i] = list.get(i).source().state();
      }
      known = compose(List.of(states));
      latest = known;
    }
    return known;
  }

  @SuppressWarnings("ReferenceEquality") // Each change publishes a new instance.
  private boolean isLatest(Composition known) {
    for (int i = 0; i < list.size(); i++) {
      if (known.states().get(i) != list.get(i).source().state()) {
        return false;
      }
    }
    return true;
  }

  /** Takes a state of each source. */
  public Composition compose(List<MirrorState> states) {
    return new Composition(this, List.copyOf(states), urlOnly ? null : namespace(states));
  }

  private Namespace namespace(List<MirrorState> states) {
    List<Namespace> known = namespaces;
    for (Namespace namespace : known) {
      if (namespace.isMadeOf(states)) {
        return namespace;
      }
    }
    var made = new Namespace(list, declarations.databases(), states);
    namespaces = Stream.concat(Stream.of(made), known.stream()).limit(KEPT_NAMESPACES).toList();
    return made;
  }
}
