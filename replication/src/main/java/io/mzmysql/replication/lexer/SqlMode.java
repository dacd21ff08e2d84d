package io.mzmysql.replication.lexer;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A value of MySQL's or MariaDB's {@code sql_mode}, with the bits that the binlog uses. */
public record SqlMode(long bits, boolean mariaDb) {
  /** No flag set. */
  public static final SqlMode NONE = new SqlMode(0, false);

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
    TIME_TRUNCATE_FRACTIONAL(32),
    // From here on they are MariaDB's alone.
    IGNORE_BAD_TABLE_OPTIONS(4),
    POSTGRESQL(8),
    ORACLE(9),
    MSSQL(10),
    DB2(11),
    MAXDB(12),
    NO_KEY_OPTIONS(13),
    NO_TABLE_OPTIONS(14),
    NO_FIELD_OPTIONS(15),
    MYSQL323(16),
    MYSQL40(17),
    NO_AUTO_CREATE_USER(28),
    EMPTY_STRING_IS_NULL(32),
    SIMULTANEOUS_ASSIGNMENT(33),
    TIME_ROUND_FRACTIONAL(34);

    private final long bit;
    private final long implied;

    Flag(int position, Flag... implies) {
      bit = 1L << position;
      implied = Arrays.stream(implies).mapToLong(flag -> flag.bit).reduce(bit, (a, b) -> a | b);
    }

    private boolean existsIn(boolean mariaDb) {
      return mariaDb ? this != TIME_TRUNCATE_FRACTIONAL : compareTo(TIME_TRUNCATE_FRACTIONAL) <= 0;
    }

    private long impliedIn(boolean mariaDb) {
      if (!existsIn(mariaDb)) {
        throw new IllegalArgumentException("The server has no sql_mode " + this);
      }
      if (mariaDb && this == ANSI) {
        return implied & ~ONLY_FULL_GROUP_BY.bit;
      }
      return mariaDb && this == TRADITIONAL ? implied | NO_AUTO_CREATE_USER.bit : implied;
    }
  }

  /** Reads a comma list of MySQL's. */
  public static SqlMode parse(String list) {
    return parse(list, false);
  }

  /**
   * Reads a comma list in any letter case.
   *
   * @throws IllegalArgumentException if it names an unknown flag
   */
  public static SqlMode parse(String list, boolean mariaDb) {
    long bits = 0;
    for (String name : list.split(",", -1)) {
      if (!name.isBlank()) {
        bits |= Flag.valueOf(name.strip().toUpperCase(Locale.ROOT)).impliedIn(mariaDb);
      }
    }
    return new SqlMode(bits, mariaDb);
  }

  public boolean has(Flag flag) {
    return (bits & flag.bit) != 0 && flag.existsIn(mariaDb);
  }

  /** The flag, if any, under which MariaDB gives types, literals or operators other meanings. */
  public Optional<Flag> foreignGrammar() {
    return Stream.of(
            Flag.POSTGRESQL,
            Flag.ORACLE,
            Flag.MSSQL,
            Flag.DB2,
            Flag.MAXDB,
            Flag.MYSQL323,
            Flag.MYSQL40,
            Flag.EMPTY_STRING_IS_NULL)
        .filter(this::has)
        .findFirst();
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
