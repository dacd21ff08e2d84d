package io.mzmysql.jdbc.meta;

import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.scalar.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a result whose rows each describe one {@code R}. */
final class Layout<R> {
  static final MySqlType TEXT = MySqlType.varchar(64, Collation.UTF8MB3_GENERAL_CI);
  static final MySqlType LONG_TEXT =
      MySqlType.text(MySqlType.MEDIUM_BYTES, CharacterSet.UTF8MB3.binaryCollation());
  static final MySqlType SMALLINT = MySqlType.integer(MySqlType.Kind.SMALLINT, false);
  static final MySqlType UNSIGNED = MySqlType.INT.withUnsigned(true);
  static final MySqlType FLAG = MySqlType.bit(1);

  /** Gives a {@code String}, a whole number, a {@code Boolean}, an {@link Asked} or null. */
  interface Value<R> {
    @Nullable Object of(R subject);
  }

  private final List<ResultColumn> columns = new ArrayList<>();
  private final List<Value<R>> values = new ArrayList<>();

  Layout<R> add(String label, MySqlType type, Value<R> value) {
    columns.add(new ResultColumn(label, type, true));
    values.add(value);
    return this;
  }

  Layout<R> text(String label, Value<R> value) {
    return add(label, TEXT, value);
  }

  /** Text of any length, in which letter case counts. */
  Layout<R> longText(String label, Value<R> value) {
    return add(label, LONG_TEXT, value);
  }

  Layout<R> integer(String label, Value<R> value) {
    return add(label, MySqlType.INT, value);
  }

  Layout<R> small(String label, Value<R> value) {
    return add(label, SMALLINT, value);
  }

  /** Columns that are always NULL, with spaces between their labels. */
  Layout<R> nulls(MySqlType type, String labels) {
    for (String label : labels.split(" ", -1)) {
      add(label, type, subject -> null);
    }
    return this;
  }

  /** Columns that only MySQL knows, and that are NULL without it. */
  Layout<R> asked(MySqlType type, String labels, BiFunction<R, String, Asked> question) {
    for (String label : labels.split(" ", -1)) {
      add(label, type, subject -> question.apply(subject, label));
    }
    return this;
  }

  Layout<R> nulls(String labels) {
    return nulls(TEXT, labels);
  }

  /** Adds a column of another layout, under a new label. */
  Layout<R> copy(String label, Layout<R> other, String otherLabel) {
    int position = other.columns.stream().map(ResultColumn::label).toList().indexOf(otherLabel);
    return add(label, other.columns.get(position).type(), other.values.get(position));
  }

  List<ResultColumn> columns() {
    return List.copyOf(columns);
  }

  List<VirtualTable.Column> virtualColumns() {
    return columns.stream()
        .map(c -> new VirtualTable.Column(c.label(), c.type(), c.nullable()))
        .toList();
  }

  /** The rows as a session sees them: with what MySQL had to be asked, and in its zone. */
  List<@Nullable Object[]> rows(Stream<R> subjects, SessionContext session) {
    List<@Nullable Object[]> rows =
        ServerValues.fill(rows(subjects), columns, any -> true, session);
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).type().kind() == MySqlType.Kind.TIMESTAMP) {
        for (@Nullable Object[] row : rows) {
          row[i] = Timestamps.toLocal(row[i], session.zone());
        }
      }
    }
    return rows;
  }

  List<@Nullable Object[]> rows(Stream<R> subjects) {
    return subjects.map(this::row).toList();
  }

  private @Nullable Object[] row(R subject) {
    @Nullable Object[] row = new @Nullable Object[values.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = runtimeValue(values.get(i).of(subject));
    }
    return row;
  }

  private static @Nullable Object runtimeValue(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    return value instanceof Number number ? Long.valueOf(number.longValue()) : value;
  }

  static String yesOrNo(boolean flag) {
    return flag ? "YES" : "NO";
  }

  /** The type of a database's or a table's name, which compares as the server compares them. */
  static MySqlType name(NameCase nameCase) {
    return nameCase == NameCase.SENSITIVE ? TEXT.withCollation(LONG_TEXT.collation()) : TEXT;
  }
}
