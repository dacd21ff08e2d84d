package io.mzmysql.sql.function.aggregate;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Numbers;
import io.mzmysql.sql.function.BitFunctions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The states of the aggregates, other than GROUP_CONCAT's. */
final class Accumulators {
  private Accumulators() {}

  /** Counts the rows that have no NULL. */
  static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(@Nullable Object[] values) {
      for (Object value : values) {
        if (value == null) {
          return;
        }
      }
      count++;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  /** Sums integers in a long for as long as that cannot overflow. */
  static final class ExactSum implements Accumulator {
    private static final long SAFE = 1L << 61;

    private final boolean unsigned;
    private long small;
    private @Nullable BigDecimal large;

    ExactSum(boolean unsigned) {
      this.unsigned = unsigned;
    }

    @Override
    public void add(@Nullable Object[] values) {
      Object value = values[0];
      if (value == null) {
        return;
      }
      BigDecimal sum = large == null ? BigDecimal.ZERO : large;
      if (!(value instanceof Long integer)) {
        sum = sum.add((BigDecimal) value);
      } else if (integer < SAFE && integer >= (unsigned ? 0 : -SAFE) && Math.abs(small) < SAFE) {
        small += integer;
      } else {
        sum = sum.add(Numbers.toDecimal(integer, unsigned));
      }
      large = sum;
    }

    @Override
    public @Nullable Object result() {
      return large == null ? null : large.add(BigDecimal.valueOf(small));
    }
  }

  static final class RealSum implements Accumulator {
    private double sum;
    private boolean any;

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof Double value) {
        sum += value;
        any = true;
      }
    }

    @Override
    public @Nullable Object result() {
      return any ? finite(sum, "sum") : null;
    }
  }

  /** The first of the least, or of the greatest, values. */
  static final class Extreme implements Accumulator {
    private final Comparator<Object> ordering;
    private final int sign;
    private @Nullable Object best;

    Extreme(Comparator<Object> ordering, int sign) {
      this.ordering = ordering;
      this.sign = sign;
    }

    @Override
    public void add(@Nullable Object[] values) {
      Object value = values[0];
      if (value != null && (best == null || ordering.compare(value, best) * sign > 0)) {
        best = value;
      }
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }

  /** Variance or its root, by Welford's recurrence, as MySQL computes it. */
  static final class Spread implements Accumulator {
    private final boolean sample;
    private final boolean root;
    private long count;
    private double mean;
    private double squares;

    Spread(boolean sample, boolean root) {
      this.sample = sample;
      this.root = root;
    }

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof Double value) {
        double distance = value - mean;
        mean += distance / ++count;
        squares += distance * (value - mean);
      }
    }

    @Override
    public @Nullable Object result() {
      long divisor = sample ? count - 1 : count;
      if (divisor <= 0) {
        return null;
      }
      double variance = finite(squares / divisor, "variance");
      return root ? Math.sqrt(variance) : variance;
    }
  }

  static final class Bits implements Accumulator {
    private final LongBinaryOperator operator;
    private long bits;

    Bits(long identity, LongBinaryOperator operator) {
      this.bits = identity;
      this.operator = operator;
    }

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof Long value) {
        bits = operator.applyAsLong(bits, value);
      }
    }

    @Override
    public Object result() {
      return bits;
    }
  }

  static final class ByteBits implements Accumulator {
    static final int MAX_LENGTH = 511;

    private final LongBinaryOperator operator;
    private byte[] bits;
    private boolean any;

    ByteBits(int length, byte identity, LongBinaryOperator operator) {
      this.bits = new byte[length];
      this.operator = operator;
      Arrays.fill(bits, identity);
    }

    @Override
    public void add(@Nullable Object[] values) {
      if (values[0] instanceof byte[] value) {
        bits = any ? BitFunctions.combine(bits, value, operator) : value;
        any = true;
      }
    }

    @Override
    public Object result() {
      return bits;
    }
  }

  static final class JsonArray extends Holding {
    private final List<Json> elements = new ArrayList<>();

    @Override
    public void add(@Nullable Object[] values) {
      hold(values[0]);
      elements.add(values[0] instanceof Json value ? value : Json.NULL);
    }

    @Override
    public @Nullable Object result() {
      return elements.isEmpty() ? null : new Json.Array(elements);
    }
  }

  /** The last value of a key wins. */
  static final class JsonObject extends Holding {
    private final Map<String, Json> members = new HashMap<>();

    @Override
    public void add(@Nullable Object[] values) {
      if (!(values[0] instanceof String key)) {
        throw new SqlError(3158, "22032", "JSON documents may not contain NULL member names.");
      }
      if (members.put(key, values[1] instanceof Json value ? value : Json.NULL) == null) {
        hold(values[1]);
      }
    }

    @Override
    public @Nullable Object result() {
      return members.isEmpty() ? null : new Json.Members(members);
    }
  }

  private static double finite(double value, String function) {
    if (!Double.isFinite(value)) {
      throw SqlError.outOfRange("DOUBLE", function);
    }
    return value;
  }
}
