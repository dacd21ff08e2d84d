package io.mzmysql.replication.lexer;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** A value of {@code sql_mode}, with the bits that the binlog uses. */
public record SqlMode(long bits) {
  /** No flag set. */
  public static final SqlMode NONE = new SqlMode(0);

  /** The flags. ANSI and TRADITIONAL imply others. */
  public enum Flag {
    REAL_AS_FLOAT(0),
    PIPES_AS_CONCAT(1),
    ANSI_QUOTES(2),
    IGNORE_SPACE(3),
    ONLY_FULL_GROUP_BY(5),
    NO_UNSIGNED_SUBTRACTION(6),
    NO_DIR_IN_CREATE(7),
    ANSI(18, REAL_AS_FLOAT, PIPES_AS_CONCAT, ANSI_QUOTES, IGNORE_SPACE, ONLY_FULL_GROUP_BY),
    NO_AUTO_VALUE_ON_ZERO(19),
    NO_BACKSLASH_ESCAPES(20),
    STRICT_TRANS_TABLES(21),
    STRICT_ALL_TABLES(22),
    NO_ZERO_IN_DATE(23),
    NO_ZERO_DATE(24),
    ALLOW_INVALID_DATES(25),
    ERROR_FOR_DIVISION_BY_ZERO(26),
    HIGH_NOT_PRECEDENCE(29),
    NO_ENGINE_SUBSTITUTION(30),
    TRADITIONAL(
        27,
        STRICT_TRANS_TABLES,
        STRICT_ALL_TABLES,
        NO_ZERO_IN_DATE,
        NO_ZERO_DATE,
        ERROR_FOR_DIVISION_BY_ZERO,
        NO_ENGINE_SUBSTITUTION),
    PAD_CHAR_TO_FULL_LENGTH(31),
    TIME_TRUNCATE_FRACTIONAL(32);

    private final long bit;
    private final long implied;

    Flag(int position, Flag... implies) {
      bit = 1L << position;
      implied = Arrays.stream(implies).mapToLong(flag -> flag.bit).reduce(bit, (a, b) -> a | b);
    }
  }

  /**
   * Reads a comma list in any letter case.
   *
   * @throws IllegalArgumentException if it names an unknown flag
   */
  public static SqlMode parse(String list) {
    long bits = 0;
    for (String name : list.split(",", -1)) {
      if (!name.isBlank()) {
        bits |= Flag.valueOf(name.strip().toUpperCase(Locale.ROOT)).implied;
      }
    }
    return new SqlMode(bits);
  }

  public boolean has(Flag flag) {
    return (bits & flag.bit) != 0;
  }

  /** The text of {@code @@sql_mode}. */
  @Override
  public String toString() {
    return Arrays.stream(Flag.values())
        .filter(this::has)
        .sorted((a, b) -> Long.compare(a.bit, b.bit))
        .map(Flag::name)
        .collect(joining(","));
  }
}
