package io.mzmysql.replication.status;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source's latest changes of status, oldest first. Safe for any thread. */
public final class StatusHistory {
  private static final Logger LOG = LoggerFactory.getLogger(StatusHistory.class);
  private static final int MAX_ENTRIES = 1000;

  private final String source;
  private final Deque<StatusChange> entries = new ArrayDeque<>();

  public StatusHistory(String source) {
    this.source = source;
    entries.add(new StatusChange(Instant.now(), SourceState.STARTING, null, null));
  }

  /** Adds an entry, unless it only repeats the last. */
  public synchronized void record(
      SourceState state, @Nullable String error, @Nullable String hint) {
    StatusChange last = last();
    if (last.equals(new StatusChange(last.occurredAt(), state, error, hint))) {
      return;
    }
    if (entries.size() == MAX_ENTRIES) {
      entries.removeFirst();
    }
    entries.add(new StatusChange(Instant.now(), state, error, hint));
    if (error == null) {
      LOG.info("Source {} is {}", source, state.label());
    } else {
      LOG.warn("Source {} is {}: {} {}", source, state.label(), error, hint);
    }
  }

  public synchronized StatusChange last() {
    return entries.getLast();
  }

  public synchronized List<StatusChange> entries() {
    return List.copyOf(entries);
  }
}
