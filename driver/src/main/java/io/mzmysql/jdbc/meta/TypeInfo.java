package io.mzmysql.jdbc.meta;

import static java.sql.Types.BIGINT;
import static java.sql.Types.BINARY;
import static java.sql.Types.BIT;
import static java.sql.Types.BOOLEAN;
import static java.sql.Types.CHAR;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.INTEGER;
import static java.sql.Types.LONGVARBINARY;
import static java.sql.Types.LONGVARCHAR;
import static java.sql.Types.REAL;
import static java.sql.Types.SMALLINT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;
import static java.sql.Types.TINYINT;
import static java.sql.Types.VARBINARY;
import static java.sql.Types.VARCHAR;

import io.mzmysql.jdbc.result.TypeMapping;
import io.mzmysql.replication.types.MySqlType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A row of {@code getTypeInfo}.
 *
 * @param localName the type that the name is a synonym of
 */
record TypeInfo(String name, int code, int precision, String parameters, String localName) {
  private static final String SIGN = " [UNSIGNED] [ZEROFILL]";
  private static final String WIDTH = "[(M)]" + SIGN;
  private static final String DIGITS = "[(M,D)]" + SIGN;
  private static final String CHARSET = " [CHARACTER SET charset_name] [COLLATE collation_name]";
  private static final String LABELS = "('value1','value2',...)" + CHARSET;
  private static final int MEDIUM = (int) MySqlType.MEDIUM_BYTES;

  private static final Set<Integer> INTEGERS = Set.of(TINYINT, SMALLINT, INTEGER, BIGINT);
  private static final Set<Integer> FRACTIONS =
      Set.of(DECIMAL, Types.NUMERIC, REAL, Types.FLOAT, DOUBLE);
  private static final Set<Integer> STRINGS =
      Set.of(CHAR, VARCHAR, LONGVARCHAR, BINARY, VARBINARY, LONGVARBINARY);
  private static final Set<Integer> OTHERS = Set.of(DATE, TIME, TIMESTAMP, Types.OTHER);

  /** MySQL 8.4 took AUTO_INCREMENT away from FLOAT and DOUBLE. */
  static Layout<TypeInfo> layout(boolean before84) {
    return new Layout<TypeInfo>()
        .text("TYPE_NAME", TypeInfo::name)
        .integer("DATA_TYPE", TypeInfo::code)
        .integer("PRECISION", TypeInfo::precision)
        .text("LITERAL_PREFIX", TypeInfo::quote)
        .text("LITERAL_SUFFIX", TypeInfo::quote)
        .text("CREATE_PARAMS", TypeInfo::parameters)
        .small("NULLABLE", type -> DatabaseMetaData.typeNullable)
        .add("CASE_SENSITIVE", Layout.FLAG, type -> true)
        .small("SEARCHABLE", type -> DatabaseMetaData.typeSearchable)
        .add("UNSIGNED_ATTRIBUTE", Layout.FLAG, type -> type.name.endsWith("UNSIGNED"))
        .add("FIXED_PREC_SCALE", Layout.FLAG, type -> false)
        .add(
            "AUTO_INCREMENT",
            Layout.FLAG,
            type -> type.isInteger() || (before84 && (type.code == REAL || type.code == DOUBLE)))
        .text("LOCAL_TYPE_NAME", TypeInfo::localName)
        .small("MINIMUM_SCALE", type -> -type.maxScale())
        .small("MAXIMUM_SCALE", TypeInfo::maxScale)
        .integer("SQL_DATA_TYPE", type -> 0)
        .integer("SQL_DATETIME_SUB", type -> 0)
        .integer("NUM_PREC_RADIX", type -> 10);
  }

  private TypeInfo(String name, int code, int precision, String parameters) {
    this(name, code, precision, parameters, name);
  }

  /** By type code, and within one code in Connector/J's order. */
  static Stream<TypeInfo> all(TypeMapping mapping) {
    return Stream.of(
            new TypeInfo("BIT", BIT, 1, "[(M)]"),
            new TypeInfo("TINYINT", TINYINT, 3, WIDTH),
            new TypeInfo("TINYINT UNSIGNED", TINYINT, 3, WIDTH),
            new TypeInfo("BIGINT", BIGINT, 19, WIDTH),
            new TypeInfo("BIGINT UNSIGNED", BIGINT, 20, WIDTH),
            new TypeInfo("LONG VARBINARY", LONGVARBINARY, MEDIUM, "", "MEDIUMBLOB"),
            new TypeInfo("MEDIUMBLOB", LONGVARBINARY, MEDIUM, ""),
            new TypeInfo("LONGBLOB", LONGVARBINARY, Integer.MAX_VALUE, ""),
            new TypeInfo("BLOB", LONGVARBINARY, 65535, "[(M)]"),
            new TypeInfo("VECTOR", LONGVARBINARY, 65532, "[(M)]"),
            new TypeInfo("VARBINARY", VARBINARY, 65535, "(M)"),
            new TypeInfo("TINYBLOB", VARBINARY, 255, ""),
            new TypeInfo("BINARY", BINARY, 255, "(M)"),
            new TypeInfo("LONG VARCHAR", LONGVARCHAR, MEDIUM, CHARSET, "MEDIUMTEXT"),
            new TypeInfo("MEDIUMTEXT", LONGVARCHAR, MEDIUM, CHARSET),
            new TypeInfo("LONGTEXT", LONGVARCHAR, Integer.MAX_VALUE, CHARSET),
            new TypeInfo("TEXT", LONGVARCHAR, 65535, "[(M)]" + CHARSET),
            new TypeInfo("CHAR", CHAR, 255, "[(M)]" + CHARSET),
            new TypeInfo("ENUM", CHAR, 65535, LABELS),
            new TypeInfo("SET", CHAR, 64, LABELS),
            new TypeInfo("DECIMAL", DECIMAL, 65, "[(M[,D])]" + SIGN),
            new TypeInfo("NUMERIC", DECIMAL, 65, "[(M[,D])]" + SIGN, "DECIMAL"),
            new TypeInfo("INTEGER", INTEGER, 10, WIDTH, "INT"),
            new TypeInfo("INT", INTEGER, 10, WIDTH),
            new TypeInfo("MEDIUMINT", INTEGER, 7, WIDTH),
            new TypeInfo("INTEGER UNSIGNED", INTEGER, 10, WIDTH, "INT UNSIGNED"),
            new TypeInfo("INT UNSIGNED", INTEGER, 10, WIDTH),
            new TypeInfo("MEDIUMINT UNSIGNED", INTEGER, 8, WIDTH),
            new TypeInfo("SMALLINT", SMALLINT, 5, WIDTH),
            new TypeInfo("SMALLINT UNSIGNED", SMALLINT, 5, WIDTH),
            new TypeInfo("FLOAT", REAL, 12, DIGITS),
            new TypeInfo("DOUBLE", DOUBLE, 22, DIGITS),
            new TypeInfo("DOUBLE PRECISION", DOUBLE, 22, DIGITS, "DOUBLE"),
            new TypeInfo("REAL", DOUBLE, 22, DIGITS, "DOUBLE"),
            new TypeInfo("DOUBLE UNSIGNED", DOUBLE, 22, DIGITS),
            new TypeInfo("DOUBLE PRECISION UNSIGNED", DOUBLE, 22, DIGITS, "DOUBLE UNSIGNED"),
            new TypeInfo("VARCHAR", VARCHAR, 65535, "(M)" + CHARSET),
            new TypeInfo("TINYTEXT", VARCHAR, 255, CHARSET),
            new TypeInfo("BOOL", BOOLEAN, 3, "", "BOOLEAN"),
            new TypeInfo("DATE", DATE, 10, ""),
            new TypeInfo("YEAR", mapping.yearIsDate() ? DATE : SMALLINT, 4, "[(4)]"),
            new TypeInfo("TIME", TIME, 16, "[(fsp)]"),
            new TypeInfo("DATETIME", TIMESTAMP, 26, "[(fsp)]"),
            new TypeInfo("TIMESTAMP", TIMESTAMP, 26, "[(fsp)]"))
        .sorted(Comparator.comparingInt(TypeInfo::code));
  }

  private String quote() {
    return STRINGS.contains(code) || (OTHERS.contains(code) && !name.equals("YEAR")) ? "'" : "";
  }

  private boolean isInteger() {
    return code == BOOLEAN || (INTEGERS.contains(code) && !name.equals("YEAR"));
  }

  private int maxScale() {
    return code == REAL ? 38 : FRACTIONS.contains(code) ? 308 : 0;
  }

  /** Connector/J's answer to {@code supportsConvert}. */
  static boolean converts(int from, int to) {
    if (STRINGS.contains(from)) {
      return STRINGS.contains(to) || isNumber(to) || OTHERS.contains(to);
    }
    if (isNumber(from)) {
      return STRINGS.contains(to) || isNumber(to);
    }
    return (OTHERS.contains(from) && STRINGS.contains(to))
        || (from == TIMESTAMP && (to == DATE || to == TIME));
  }

  private static boolean isNumber(int code) {
    return INTEGERS.contains(code) || FRACTIONS.contains(code);
  }
}
