package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.replication.source.Wait;
import io.mzmysql.sql.Argument;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement: its arguments, its limits and its warnings. The work polls {@link
 * #getAsBoolean} to learn that it should stop, so a timeout needs no timer. Rows are computed as
 * they are read; only the time spent inside the driver counts towards the timeout.
 */
public final class Request implements BooleanSupplier {
  private List<Argument> arguments;
  private long maxRows;
  private final boolean timed;
  private int updateCount;
  private long nanosLeft;
  private long deadline;
  private Thread caller = Thread.currentThread();
  private volatile boolean cancelled;
  private @Nullable SQLWarning warnings;
  private @Nullable SQLException error;
  private boolean paused = true;

  /** A request with no limits. */
  public Request(List<Argument> arguments) {
    this(arguments, 0, 0);
  }

  /** Starts the clock. A limit of 0 is none. */
  public Request(List<Argument> arguments, long maxRows, long timeoutMillis) {
    this.arguments = arguments;
    this.maxRows = maxRows;
    timed = timeoutMillis > 0;
    nanosLeft = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    resume();
  }

  public List<Argument> arguments() {
    return arguments;
  }

  public long maxRows() {
    return maxRows;
  }

  /** The update count of a statement without rows: 1 if SELECT ... INTO found its row. */
  public int updateCount() {
    return updateCount;
  }

  public void countRow() {
    updateCount++;
  }

  public void limitRows(long count) {
    maxRows = count;
  }

  /** EXECUTE gives the arguments of the statement that it runs. */
  public void useArguments(List<Argument> values) {
    arguments = values;
  }

  /** May be called from any thread. */
  public void cancel() {
    cancelled = true;
  }

  public void warn(SQLWarning warning) {
    if (warnings == null) {
      warnings = warning;
    } else {
      warnings.setNextWarning(warning);
    }
  }

  public @Nullable SQLWarning warnings() {
    return warnings;
  }

  /** Control goes back to the application. */
  public void pause() {
    if (timed && !paused) {
      paused = true;
      nanosLeft = deadline - System.nanoTime();
    }
  }

  /** The application calls again, perhaps on another thread. */
  public void resume() {
    caller = Thread.currentThread();
    if (timed && paused) {
      paused = false;
      deadline = System.nanoTime() + nanosLeft;
    }
  }

  /** Whether the work should stop. */
  @Override
  public boolean getAsBoolean() {
    return isOverdue() || caller.isInterrupted();
  }

  boolean isOverdue() {
    return cancelled || timedOut();
  }

  private boolean timedOut() {
    return timed && (paused ? nanosLeft <= 0 : System.nanoTime() - deadline >= 0);
  }

  /** The error to report for work that failed, which names the reason if it was told to stop. */
  public SQLException fail(Exception failure) {
    if (error == null) {
      error = explain(JdbcErrors.checked(failure));
    }
    return error;
  }

  @Nullable SQLException error() {
    return error;
  }

  /** The terms of a wait for the mirror, which ends when this request should stop. */
  Wait asWait() {
    return new Wait(0, this);
  }

  private SQLException explain(SQLException failure) {
    if (cancelled) {
      return new SQLNonTransientException(
          "Statement cancelled due to client request.", "70100", 1317, failure);
    }
    if (timedOut()) {
      return new SQLTimeoutException(
          "Statement cancelled due to timeout. " + failure.getMessage(), "HY000", 3024, failure);
    }
    if (caller.isInterrupted()) {
      return new SQLNonTransientException(
          "Statement cancelled because its thread was interrupted.", "70100", 1317, failure);
    }
    return failure;
  }
}
