package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.settings.ReadSettings;
import io.mzmysql.store.StoreException;
import io.mzmysql.store.View;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Pins states for one handle, each as fresh as that connection needs. Safe for any thread. */
final class Freshness {
  private final ReadSettings read;
  private final Replicator replicator;
  private final Supervisor supervisor;
  private final OwnWrites ownWrites;
  private final Waits waits;
  private final long openedNanos;

  /** The mirror that has passed the moment of this handle's opening; a reopened one has not. */
  private volatile @Nullable Mirror caughtUp;

  private volatile @Nullable SQLWarning warning;

  Freshness(Waits waits, OwnWrites ownWrites, long openedNanos) {
    this.read = waits.settings().read();
    this.replicator = waits.lease().tenant();
    this.supervisor = waits.supervisor();
    this.ownWrites = ownWrites;
    this.waits = waits;
    this.openedNanos = openedNanos;
  }

  /** What to tell the user about the last pin: null unless MySQL was lost. */
  @Nullable SQLWarning warning() {
    return supervisor.following() == null ? warning : null;
  }

  /** Notes that the mirror has passed the moment of the handle's opening. */
  void caughtUp(Mirror mirror) {
    caughtUp = mirror;
  }

  /** Pins the latest state if there is nothing to wait for; otherwise null. */
  @Nullable View<MirrorState> pinIfAllIsWell() {
    Mirror mirror = caughtUp;
    return mirror == null
            || mirror != supervisor.following()
            || read.strong()
            || !ownWrites.pending().isEmpty()
        ? null
        : pinIf(mirror, state -> state.catalog().settled());
  }

  View<MirrorState> pinAfterWait(Predicate<MirrorState> ready, Wait wait) throws SQLException {
    Waiter waiter = waits.begin(wait);
    List<OwnWrites.Write> writes = ownWrites.pending();
    CatchUp catchUp = new CatchUp(supervisor);
    while (true) {
      Outage outage = supervisor.outage();
      Mirror mirror = outage == null ? currentMirror(catchUp, writes) : lastMirror(outage);
      View<MirrorState> view = mirror == null ? null : pinIf(mirror, ready);
      if (view != null) {
        warning = outage == null ? null : supervisor.gauges().staleness(outage, view.state());
        return view;
      }
      if (outage != null
          && (outage.isOlderThan(Waits.GRACE) || outage.isFinal() || waiter.isOutOfTime())) {
        throw waits.unavailable(outage);
      }
      waits.pause(
          waiter, mirror == null ? "the mirror to catch up with MySQL" : "a table to be copied");
    }
  }

  /** The mirror, if it follows MySQL and is as fresh as this connection needs. */
  private @Nullable Mirror currentMirror(CatchUp catchUp, List<OwnWrites.Write> writes) {
    Mirror mirror = supervisor.following();
    if (mirror == null) {
      return null;
    }
    Link link = supervisor.link();
    boolean needsCatchUp =
        mirror != caughtUp
            || read.strong()
            || writes.stream().anyMatch(write -> write.needsCatchUp(link));
    MirrorState state = mirror.state();
    if (needsCatchUp
        ? !catchUp.isReachedBy(state)
        : !writes.stream().allMatch(write -> write.isIn(state))) {
      return null;
    }
    caughtUp = mirror;
    ownWrites.reached(writes);
    return mirror;
  }

  /** The mirror, if its last state may be served during the outage. */
  private @Nullable Mirror lastMirror(Outage outage) {
    boolean freshEnough =
        outage.isPause()
            && !read.strong()
            && (caughtUp == replicator.mirror() || supervisor.pausedAfter(openedNanos));
    boolean allowed =
        (freshEnough || read.allowsQueryWhenMysqlLost()) && outage.leavesStateReadable();
    Mirror mirror = replicator.mirror();
    return allowed && mirror.state().position() != null ? mirror : null;
  }

  private static @Nullable View<MirrorState> pinIf(Mirror mirror, Predicate<MirrorState> ready) {
    View<MirrorState> view = tryPin(mirror);
    if (view == null) {
      return null;
    }
    boolean keep = false;
    try {
      keep = ready.test(view.state());
      return keep ? view : null;
    } finally {
      if (!keep) {
        view.close();
      }
    }
  }

  /** Null if the store has failed, which the supervisor hears of too, and reports. */
  static @Nullable View<MirrorState> tryPin(Mirror mirror) {
    try {
      return mirror.pin();
    } catch (StoreException e) {
      return null;
    }
  }
}
