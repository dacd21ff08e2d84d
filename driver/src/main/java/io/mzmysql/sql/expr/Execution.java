package io.mzmysql.sql.expr;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement. It is itself the frame for expressions that read no slot. */
public final class Execution implements Frame {
  private final List<? extends @Nullable Object> parameters;
  private final SessionContext session;
  private final BooleanSupplier cancelled;
  private final Instant start;
  private final Map<Object, Optional<Object>> memory = new ConcurrentHashMap<>(2);

  /** Starts a run that cannot be cancelled. */
  public Execution(List<? extends @Nullable Object> parameters, SessionContext session) {
    this(parameters, session, () -> false);
  }

  /** Starts a run now. Each parameter is a value of the type that it was bound with. */
  public Execution(
      List<? extends @Nullable Object> parameters,
      SessionContext session,
      BooleanSupplier cancelled) {
    this.cancelled = cancelled;
    this.parameters = parameters;
    this.session = session;
    this.start = session.now();
  }

  public @Nullable Object parameter(int index) {
    return parameters.get(index);
  }

  /** The time that NOW() gives throughout the statement. */
  public Instant start() {
    return start;
  }

  /** Ends the statement if it was cancelled or has timed out. */
  public void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw SqlError.interrupted();
    }
  }

  /** Computes a value once in this run. The key must compare by identity. */
  public @Nullable Object remember(
      Object key, Function<Frame, @Nullable Object> compute, Frame frame) {
    Optional<Object> known = memory.get(key);
    if (known == null) {
      known = Optional.ofNullable(compute.apply(frame));
      memory.put(key, known);
    }
    return known.orElse(null);
  }

  @Override
  public SessionContext session() {
    return session;
  }

  @Override
  public Execution execution() {
    return this;
  }

  @Override
  public @Nullable Object slot(int index) {
    throw new IllegalStateException("There is no row to read slot " + index + " from");
  }
}
