package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.position.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commits made through this mirror's connections that a reader may still have to wait for. */
final class OwnWrites {
  /** Past this many, asking MySQL for its position is cheaper than checking each. */
  private static final int MOST_KEPT = 32;

  /** One commit. Two are never equal, so a later one is not taken for one already awaited. */
  static final class Write {
    private final @Nullable Position position;
    private final @Nullable Link link;

    /** The position is null if it is not known whether anything was committed. */
    Write(@Nullable Position position, @Nullable Link link) {
      this.position = position;
      this.link = link;
    }

    /** On a later link its position may lie in a history that no longer exists. */
    boolean needsCatchUp(@Nullable Link current) {
      return position == null || link != current;
    }

    boolean isIn(MirrorState state) {
      return position != null && state.includes(position);
    }
  }

  private volatile List<Write> pending = List.of();

  List<Write> pending() {
    return pending;
  }

  synchronized void add(Write write, MirrorState state) {
    List<Write> kept = new ArrayList<>(pending);
    kept.removeIf(earlier -> earlier.isIn(state));
    kept.add(write);
    pending = kept.size() > MOST_KEPT ? List.of(new Write(null, null)) : kept;
  }

  /** The mirror holds these. */
  synchronized void reached(List<Write> writes) {
    List<Write> kept = new ArrayList<>(pending);
    kept.removeAll(writes);
    pending = kept;
  }
}
