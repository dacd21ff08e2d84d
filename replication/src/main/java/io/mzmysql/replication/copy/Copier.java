package io.mzmysql.replication.copy;

import io.mzmysql.replication.binlog.Visibility;
import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.position.BinlogOffset;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.upstream.Upstream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copies, beside the binlog stream, whatever the catalog says is to be copied. Its methods run as
 * the writer.
 */
public final class Copier implements AutoCloseable {
  private final CopyContext context;

  private final Jobs jobs;
  private final Planner planner;

  /**
   * Starts nothing yet.
   *
   * @param replay applies a backlog to its tables
   * @param onFatal hears, on any thread, of a failure that is not one table's
   */
  public Copier(
      Writer writer,
      Upstream upstream,
      MirrorSettings settings,
      Consumer<Backlog> replay,
      Consumer<Exception> onFatal) {
    Layouts layouts = new Layouts(settings);
    RateLimit rate = new RateLimit(settings.copyRowsPerSecond());
    Corrector corrector = new StreamCorrector(writer, upstream.facts(), new Visibility(upstream));
    jobs = new Jobs(writer, upstream, corrector, rate, layouts, onFatal);
    context = jobs.context();
    planner = new Planner(context, layouts, jobs, replay);
  }

  /**
   * Fills the catalog with MySQL's names at once. Each is checked again when its definition is
   * read, and the stream brings the DDL around this moment.
   */
  public void listNow(Connection connection) throws SQLException {
    Listing listing = new Listing(context.writer());
    listing.read(connection, context.upstream().facts(), context.draft());
    listing.applyTo(context.draft());
  }

  public void resume(boolean sameServer) {
    jobs.resume(sameServer);
  }

  /** Brings the work in line with a changed catalog, before that is committed. */
  public void reconcile() {
    Draft draft = context.draft();
    boolean anyWaiting = jobs.settle();
    draft.dropNeedlessParents();
    if (anyWaiting || !draft.listed()) {
      planner.plan();
    }
  }

  /** Where the changes of a table wait while it is copied from a snapshot. */
  public @Nullable Backlog backlog(TableName name) {
    return jobs.backlog(name);
  }

  /** Whether it helps to know where in the binlog each transaction starts. */
  public boolean wantsOffsets() {
    return !jobs.unplaced().isEmpty();
  }

  /** Hears of each upstream transaction, which began at or after {@code start}. */
  public void onCommit(BinlogOffset start, Position position) {
    List<Backlog> backlogs = jobs.unplaced();
    for (int i = 0; i < backlogs.size(); i++) {
      backlogs.get(i).onCommit(start, position);
    }
  }

  public KnownPrograms programs() {
    return planner.programs();
  }

  /** Has the stored programs read in the background, if DDL has outdated them. */
  public void readPrograms() {
    planner.readPrograms();
  }

  /** Hears of each name that DDL gives another definition, mirrored or not. */
  public void onRedefined(TableName name) {
    planner.onRedefined(name);
  }

  /** Ends the copy's threads. Unlike the other methods, it must not run as the writer. */
  @Override
  public void close() {
    jobs.close();
  }
}
