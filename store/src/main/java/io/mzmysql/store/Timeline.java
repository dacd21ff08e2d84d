package io.mzmysql.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Samples of which version was current when, from which history's expiry follows. */
final class Timeline {
  private static final int MOST_SAMPLES = 600;

  private record Sample(long millis, long version) {}

  private final @Nullable Duration retention;
  private final Deque<Sample> samples = new ArrayDeque<>();
  private long horizon;

  Timeline(@Nullable Duration retention) {
    this.retention = retention;
  }

  /** Notes the current version, and returns the latest one that is older than the retention. */
  long advance(long millis, long version) {
    if (retention == null) {
      return horizon;
    }
    Sample last = samples.peekLast();
    if (last == null
        ? version > horizon
        : version > last.version()
            && millis - last.millis() >= retention.toMillis() / MOST_SAMPLES) {
      samples.addLast(new Sample(millis, version));
    }
    while (!samples.isEmpty() && millis - samples.getFirst().millis() >= retention.toMillis()) {
      horizon = samples.removeFirst().version();
    }
    return horizon;
  }

  long horizon() {
    return horizon;
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(horizon);
    out.writeInt(samples.size());
    for (Sample sample : samples) {
      out.writeLong(sample.millis());
      out.writeLong(sample.version());
    }
  }

  void read(DataInput in) throws IOException {
    horizon = in.readLong();
    for (int count = in.readInt(); count > 0; count--) {
      samples.addLast(new Sample(in.readLong(), in.readLong()));
    }
  }
}
