package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CodePoints;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value. {@code toString} is MySQL's text, and {@code compareTo}, {@code equals} and {@code
 * hashCode} follow MySQL's comparison, in which 1 equals 1.0.
 */
public abstract sealed class Json implements Comparable<Json> {
  public static final Json NULL = new Null();
  public static final Json TRUE = new Bool(true);
  public static final Json FALSE = new Bool(false);

  /** MySQL refuses documents that nest deeper. */
  public static final int MAX_DEPTH = 100;

  static final Comparator<String> KEY_ORDER =
      Comparator.comparingInt(CodePoints::utf8Length).thenComparing(CodePoints::compare);

  /** The text of an array or object that was read from the store. */
  final @Nullable Printed printed;

  private Json() {
    this(null);
  }

  private Json(@Nullable Printed printed) {
    this.printed = printed;
  }

  /**
   * Reads text as MySQL does.
   *
   * @throws JsonException if the text is not JSON
   */
  public static Json parse(String text) {
    return JsonParser.parse(text, Double::parseDouble);
  }

  /** As {@link #parse}, but as before MySQL 9, where a long number may miss the nearest double. */
  public static Json parseRoughly(String text) {
    return JsonParser.parse(text, JsonDoubles::parse);
  }

  /** Reads exactly what {@link #toString} or MySQL wrote, each part only when it is needed. */
  public static Json parsePrinted(String text) {
    return new Printed(text, 0, text.length(), false, false).read();
  }

  public static Json of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public final int compareTo(Json other) {
    return Arrays.compareUnsigned(key(), other.key());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Json json && compareTo(json) == 0;
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(key());
  }

  @Override
  public final String toString() {
    return printed != null ? printed.toString() : JsonPrinter.compact(this);
  }

  /** Bytes that are equal, and in unsigned order, exactly as the values are. */
  public final byte[] key() {
    return JsonKey.of(this);
  }

  /**
   * Whether this is a number from a column that keeps no types of numbers, and may in truth be a
   * DECIMAL, or an integer of the other signedness. Its value and text are right in any case.
   */
  public final boolean hasDoubtfulType() {
    return this instanceof Int integer
        ? integer.doubtful
        : this instanceof Real real && real.doubtful;
  }

  /** The elements of an array; any other value counts as an array of itself. */
  public final List<Json> asElements() {
    return this instanceof Array array ? array.elements() : List.of(this);
  }

  /** 1 for a scalar or an empty container, and otherwise 1 more than the deepest child. */
  public final int depth() {
    Collection<Json> children =
        this instanceof Members object
            ? object.members().values()
            : this instanceof Array array ? array.elements() : List.of();
    int deepest = 0;
    for (Json child : children) {
      deepest = Math.max(deepest, child.depth());
    }
    return deepest + 1;
  }

  /** The text with one element on each line. */
  public final String toPrettyString() {
    return JsonPrinter.pretty(this);
  }

  /** The text, but a string, temporal or binary value without its quotes and escapes. */
  public final String unquoted() {
    return JsonPrinter.unquoted(this);
  }

  /** JSON's null, which is not SQL's. */
  public static final class Null extends Json {
    private Null() {}
  }

  /** {@link #TRUE} or {@link #FALSE}. */
  public static final class Bool extends Json {
    public final boolean value;

    private Bool(boolean value) {
      this.value = value;
    }
  }

  /** A 64-bit integer. */
  public static final class Int extends Json {
    public final long value;
    public final boolean unsigned;
    private final boolean doubtful;

    public Int(long value, boolean unsigned) {
      this(value, unsigned, false);
    }

    Int(long value, boolean unsigned, boolean doubtful) {
      this.doubtful = doubtful;
      this.value = value;
      this.unsigned = unsigned;
    }
  }

  /** An exact number, which keeps its scale. */
  public static final class Decimal extends Json {
    public final BigDecimal value;

    public Decimal(BigDecimal value) {
      this.value = value;
    }
  }

  /** A double. */
  public static final class Real extends Json {
    public final double value;
    private final boolean doubtful;

    public Real(double value) {
      this(value, false);
    }

    Real(double value, boolean doubtful) {
      this.doubtful = doubtful;
      this.value = value;
    }
  }

  /** A string. */
  public static final class Text extends Json {
    public final String value;

    public Text(String value) {
      this.value = value;
    }
  }

  /** A DATE, TIME, DATETIME or TIMESTAMP in its run-time form. */
  public static final class Temporal extends Json {
    public final MySqlType.Kind kind;
    public final long value;

    public Temporal(MySqlType.Kind kind, long value) {
      this.kind = kind;
      this.value = value;
    }
  }

  /** Bytes of some other MySQL type, which is named by its code in the protocol. */
  public static final class Opaque extends Json {
    public final int typeCode;
    public final byte[] value;

    public Opaque(int typeCode, byte[] value) {
      this.typeCode = typeCode;
      this.value = value;
    }
  }

  /** An array. */
  public static final class Array extends Json {
    /** Read from the text on first use. Threads that race read equal, immutable lists. */
    private @Nullable List<Json> elements;

    public Array(List<Json> elements) {
      this.elements = List.copyOf(elements);
    }

    Array(Printed printed) {
      super(printed);
    }

    public List<Json> elements() {
      List<Json> known = elements;
      if (known == null) {
        known = Objects.requireNonNull(printed).elements();
        elements = known;
      }
      return known;
    }
  }

  /** An object. */
  public static final class Members extends Json {
    /** Read from the text on first use. Threads that race read equal, immutable maps. */
    private @Nullable SortedMap<String, Json> members;

    public Members(Map<String, Json> members) {
      this.members = sorted(members);
    }

    Members(Printed printed) {
      super(printed);
    }

    /** The members in MySQL's order: shorter keys first, then by their bytes. */
    public SortedMap<String, Json> members() {
      SortedMap<String, Json> known = members;
      if (known == null) {
        known = sorted(Objects.requireNonNull(printed).members());
        members = known;
      }
      return known;
    }

    @Nullable Json member(JsonPath.Member leg) {
      return printed != null ? printed.member(leg.quotedKey()) : members().get(leg.key());
    }

    private static SortedMap<String, Json> sorted(Map<String, Json> members) {
      var sorted = new TreeMap<String, Json>(KEY_ORDER);
      sorted.putAll(members);
      return Collections.unmodifiableSortedMap(sorted);
    }
  }
}
