package io.mzmysql.replication.source;

import io.mzmysql.replication.mirror.MirrorState;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One wait's target: all that MySQL had committed at some moment after the wait began. */
final class CatchUp {
  private final Supervisor supervisor;
  private @Nullable Link asked;
  private Predicate<MirrorState> reached = state -> false;

  CatchUp(Supervisor supervisor) {
    this.supervisor = supervisor;
  }

  /** Never blocks: the link asks MySQL, once for all who are waiting. */
  boolean isReachedBy(MirrorState state) {
    Link link = supervisor.link();
    if (link == null) {
      return false;
    }
    if (link != asked) {
      // A target from an earlier link may lie in a history that no longer exists.
      asked = link;
      reached = link.catchUp();
    }
    return reached.test(state);
  }
}
