package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.poll.Poller;
import io.mzmysql.replication.position.GtidPosition;
import io.mzmysql.replication.position.MariaPosition;
import io.mzmysql.replication.position.PollPosition;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.Endpoint;
import io.mzmysql.replication.settings.ReadSettings;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.settings.SourceSettings;
import io.mzmysql.replication.status.ProgressRange;
import io.mzmysql.replication.status.SourceStatistics;
import io.mzmysql.replication.status.SourceStatus;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Store;
import io.mzmysql.store.View;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection's handle on a mirror. Handles with the same server, account and mirror settings
 * share one replicator. Safe for any thread.
 */
public final class Source implements AutoCloseable {
  private final SourceSettings settings;
  private final Leases.Lease<Replicator> lease;
  private final Replicator replicator;
  private final Supervisor supervisor;
  private final OwnWrites ownWrites;
  private final Waits waits;
  private final Freshness freshness;

  private Source(SourceSettings settings, Leases.Lease<Replicator> lease, long openedNanos) {
    this.settings = settings;
    this.lease = lease;
    this.replicator = lease.tenant();
    this.supervisor = replicator.supervisor();
    this.ownWrites = replicator.shared(OwnWrites.class, OwnWrites::new);
    this.waits = new Waits(settings, lease, supervisor);
    this.freshness = new Freshness(waits, ownWrites, openedNanos);
  }

  /** Returns once the login, the server's settings and the table list are checked. */
  public static Source open(SourceSettings settings) throws SQLException {
    return new Source(settings, Replicators.acquire(settings), System.nanoTime());
  }

  /**
   * Opens a source that is declared in SQL. Its connections {@link #borrow} it. One that has run
   * before waits for {@link #resume}.
   */
  public static Source openDeclared(SourceSettings settings, boolean paused) throws SQLException {
    return new Source(settings, Replicators.acquireDeclared(settings, paused), System.nanoTime());
  }

  /** A handle for a connection that was opened at a moment. It is not to be closed. */
  public Source borrow(ReadSettings read, long connectedNanos) {
    return new Source(settings.withRead(read), lease, connectedNanos);
  }

  /** Gives a declared source another address, login or choice of tables. Readers go on. */
  public void change(SourceSettings changed) {
    supervisor.change(changed);
  }

  /** Stops following MySQL, after a short try to catch up for the connections that are open. */
  public void pause() {
    long askedNanos = System.nanoTime();
    CatchUp catchUp = new CatchUp(supervisor);
    Waiter waiter = new Waiter(new Wait(0, () -> false), Waits.GRACE);
    try {
      while (supervisor.outage() == null && !catchUp.isReachedBy(state())) {
        waiter.pause("the mirror to catch up with MySQL");
      }
      supervisor.pause(supervisor.outage() == null ? askedNanos : null);
    } catch (SQLException stillBehind) {
      supervisor.pause(null);
    }
  }

  public void resume() {
    supervisor.resume();
  }

  /** Has a declared source that has given up try again, as a login does for a URL's. */
  public void revive() {
    supervisor.revive();
  }

  /** Those who see each catalog of the mirror; a set that any thread may change. */
  public Set<CatalogWatcher> watchers() {
    return supervisor.watchers();
  }

  public SourceSettings settings() {
    return settings;
  }

  public ServerFacts facts() {
    return replicator.identity().facts();
  }

  /** The latest state, without waiting: for status, not for answers. */
  public MirrorState state() {
    return replicator.mirror().state();
  }

  /**
   * Pins a state in which the statement's tables are copied, after any wait. The caller closes it.
   *
   * @param tables the tables that the statement reads in a state; not asked when all are copied
   */
  public View<MirrorState> pin(Function<MirrorState, Set<TableName>> tables, Wait wait)
      throws SQLException {
    View<MirrorState> view = freshness.pinIfAllIsWell();
    return view != null ? view : freshness.pinAfterWait(state -> areCopied(state, tables), wait);
  }

  /**
   * Pins a state that holds all that MySQL has committed by now, whatever is still being copied.
   * The caller closes it.
   */
  public View<MirrorState> pinCaughtUp(Wait wait) throws SQLException {
    CatchUp catchUp = new CatchUp(supervisor);
    return freshness.pinAfterWait(
        state ->
            state.catalog().listed() && (supervisor.outage() != null || catchUp.isReachedBy(state)),
        wait);
  }

  /** The store that is pinned now. Another takes its place if it fails. */
  public Store<MirrorState> store() {
    return replicator.mirror().store();
  }

  /** The server that the mirror follows, after any wait for it. */
  public Upstream upstream(Wait wait) throws SQLException {
    Waiter waiter = waits.insistent(wait);
    Link link = supervisor.link();
    while (link == null || link.hasFailed()) {
      waits.pauseThroughLoss(waiter, "MySQL");
      link = supervisor.link();
    }
    return link.upstream();
  }

  /** A state in which every definition is known, after any wait: for metadata. */
  public MirrorState describedState(Wait wait) throws SQLException {
    try (View<MirrorState> view =
        freshness.pinAfterWait(state -> state.catalog().described(), wait)) {
      return view.state();
    }
  }

  /**
   * A number that changes when the account's grants do, or its login is refused. A state that was
   * pinned under another number may hold what the account can no longer read.
   */
  public int accessVersion() {
    return replicator.identity().accessVersion();
  }

  /** What to tell the user about the last {@link #pin}: null unless MySQL was lost. */
  public @Nullable SQLWarning warning() {
    return freshness.warning();
  }

  /** Waits until every table is copied and holds all that MySQL has committed by now. */
  public void sync(Wait wait) throws SQLException {
    Waiter waiter = waits.insistent(wait);
    CatchUp catchUp = new CatchUp(supervisor);
    while (true) {
      Mirror mirror = supervisor.following();
      if (mirror != null
          && catchUp.isReachedBy(mirror.state())
          && mirror.state().catalog().settled()) {
        freshness.caughtUp(mirror);
        return;
      }
      waits.pauseThroughLoss(waiter, "the mirror to catch up with MySQL");
    }
  }

  /** Waits until every table is copied and holds the transactions of a GTID set. */
  public void awaitGtid(String gtidSet, Wait wait) throws SQLException {
    Position wanted;
    try {
      wanted = facts().isMariaDb() ? MariaPosition.parse(gtidSet) : GtidPosition.parse(gtidSet);
    } catch (IllegalArgumentException e) {
      throw new SQLDataException(e.getMessage(), "HY000", 1772, e);
    }
    if (!hasGtids()) {
      // They may have been turned on a moment ago.
      sync(wait);
      if (!hasGtids() && (wanted.transactionCount() == 0 || !state().includes(wanted))) {
        throw SourceErrors.noGtids(settings.name());
      }
    }
    Waiter waiter = waits.insistent(wait);
    while (supervisor.following() == null
        || !state().includes(wanted)
        || !state().catalog().settled()) {
      waits.pauseThroughLoss(waiter, "the GTID set " + wanted);
    }
  }

  private boolean hasGtids() {
    return reportsCommits() || state().position() instanceof MariaPosition;
  }

  /** Whether MySQL names each commit to its session in a way that {@link #noteCommit} can use. */
  public boolean reportsCommits() {
    return state().position() instanceof GtidPosition;
  }

  /** The server that the mirror follows, or followed last. */
  public Endpoint endpoint() {
    return supervisor.loginSettings(Secret.NONE).hosts().get(0);
  }

  /** An application has committed these GTIDs on MySQL, so later reads of any handle hold them. */
  public void noteCommit(String gtidSet) {
    Position written = reportsCommits() ? GtidPosition.parse(gtidSet) : null;
    ownWrites.add(new OwnWrites.Write(written, supervisor.link()), state());
  }

  /** The same where it may have committed something, whose GTID is not known. */
  public void noteUnknownCommit() {
    ownWrites.add(new OwnWrites.Write(null, null), state());
  }

  /** Starts a new copy of the table. */
  public void reload(TableName table, Wait wait) throws SQLException {
    askLink(link -> link.reload(table, "mz_reload was called"), "MySQL", wait);
  }

  /** Whether changes are found by polls. */
  public boolean polls() {
    return state().position() instanceof PollPosition;
  }

  /** Runs an audit in the snapshot of a poll that begins after this call, and waits for its end. */
  public void audit(Poller.Audit audit, Wait wait) throws SQLException {
    askLink(
        link -> link instanceof PollLink polling ? polling.audit(audit) : () -> true,
        "the comparison with MySQL",
        wait);
  }

  /** Asks the link for something, and each link that follows it, until one has done it. */
  private void askLink(Function<Link, BooleanSupplier> request, String awaited, Wait wait)
      throws SQLException {
    Waiter waiter = waits.insistent(wait);
    Link asked = null;
    BooleanSupplier done = () -> false;
    while (!done.getAsBoolean()) {
      Link link = supervisor.link();
      if (link != null && link != asked) {
        asked = link;
        done = request.apply(link);
      } else {
        waits.pauseThroughLoss(waiter, awaited);
      }
    }
  }

  /** Merges a table once it is copied; {@code cleanUp} also forgets its deleted rows. */
  public void optimize(TableName name, boolean cleanUp, Wait wait) throws SQLException {
    try (View<MirrorState> view = pin(state -> Set.of(name), wait)) {
      MirroredTable table = view.state().catalog().table(name);
      if (table != null && table.isRunning()) {
        replicator.mirror().store().optimize(table.storeId(), cleanUp);
      }
    }
  }

  /** The latest state with its rows, without waiting: for sizes. Null if the store has failed. */
  public @Nullable View<MirrorState> pinForStatus() {
    return Freshness.tryPin(replicator.mirror());
  }

  public SourceStatus status() {
    return supervisor.gauges().status(supervisor.history().last(), state());
  }

  public List<StatusChange> history() {
    return supervisor.history().entries();
  }

  public SourceStatistics statistics() {
    return supervisor.gauges().statistics(replicator.mirror());
  }

  public List<ProgressRange> progress() {
    MirrorState state = state();
    return ProgressRange.of(state.position(), state.server());
  }

  /** The replicator's one object of a type, made on first use and closed, if it can be, with it. */
  public <T> T shared(Class<T> type, Supplier<? extends T> factory) {
    return replicator.shared(type, factory);
  }

  public Notes notes() {
    return replicator.notes();
  }

  public boolean isClosed() {
    return lease.isClosed();
  }

  @Override
  public void close() {
    lease.close();
  }

  private static boolean areCopied(
      MirrorState state, Function<MirrorState, Set<TableName>> tables) {
    Catalog catalog = state.catalog();
    return catalog.settled()
        || (catalog.listed()
            && tables.apply(state).stream()
                .map(catalog::table)
                .noneMatch(table -> table != null && table.isCopying()));
  }
}
