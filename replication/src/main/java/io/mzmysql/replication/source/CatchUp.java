package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.upstream.Head;
import org.jspecify.annotations.Nullable;

/** One wait's target: all that MySQL had committed at some moment after the wait began. */
final class CatchUp {
  private final Supervisor supervisor;
  private @Nullable Link asked;
  private long ticket;
  private @Nullable Head target;

  CatchUp(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  /** Never blocks: the link's monitor asks MySQL, once for all who are waiting. */
  boolean isReachedBy(MirrorState state) {
    Link link = supervisor.link();
    if (link == null) {
      return false;
    }
    if (link != asked) {
      // A target from an earlier link may lie in a history that no longer exists.
      asked = link;
      target = null;
      ticket = link.monitor().requestHead();
    }
    if (target == null) {
      target = link.monitor().headFor(ticket);
    }
    return target != null && link.hasStreamed(target) && state.includes(target.executed());
  }
}
