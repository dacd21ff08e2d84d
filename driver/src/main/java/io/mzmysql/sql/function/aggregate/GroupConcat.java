package io.mzmysql.sql.function.aggregate;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.TemporalConverters;
import io.mzmysql.sql.expr.Types;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** GROUP_CONCAT. It keeps only the rows that can still be part of the limited result. */
final class GroupConcat implements Accumulator {
  /** The most characters for which the result is a VARCHAR. */
  private static final int VARCHAR_LIMIT = 512;

  /** What all groups share. */
  private record Plan(
      List<MySqlType> types,
      int argumentCount,
      @Nullable Comparator<@Nullable Object[]> order,
      MySqlType result,
      byte[] separator,
      long limit) {}

  private record Piece(@Nullable Object[] row, byte[] text) {}

  private final Plan plan;
  private final List<Piece> pieces = new ArrayList<>();
  private long length;

  private GroupConcat(Plan plan) {
    this.plan = plan;
  }

  static Aggregate bind(
      List<Expression> written,
      boolean distinct,
      List<SortKey> order,
      String separator,
      Settings settings) {
    Collations.Derived derived = Collations.forResult(written, "group_concat", settings);
    List<Expression> arguments = written.stream().map(value -> stored(value, settings)).toList();
    if ((distinct || !order.isEmpty())
        && arguments.stream().anyMatch(argument -> argument.type().kind() == Kind.BIT)) {
      throw SqlError.unsupported("GROUP_CONCAT with DISTINCT or ORDER BY of BIT values");
    }
    List<Expression> children = new ArrayList<>(arguments);
    order.forEach(key -> children.add(stored(key.expression(), settings)));
    List<Comparator<@Nullable Object[]>> terms = new ArrayList<>();
    for (int i = 0; i < order.size(); i++) {
      terms.add(by(children, arguments.size() + i, order.get(i).descending()));
    }
    // MySQL finds the distinct rows in a tree, and so reads them back in order.
    for (int i = 0; distinct && i < arguments.size(); i++) {
      terms.add(by(children, i, false));
    }
    long limit = Math.min(settings.groupConcatMaxLength(), MySqlType.LONG_BYTES);
    MySqlType type = type(derived.collation(), limit);
    var plan =
        new Plan(
            children.stream().map(Expression::type).toList(),
            arguments.size(),
            terms.stream().reduce(Comparator::thenComparing).orElse(null),
            type,
            type.characterSet().encode(separator),
            limit);
    Supplier<Accumulator> plain = () -> new GroupConcat(plan);
    String name = "GROUP_CONCAT" + order.stream().map(SortKey::descending).toList() + separator;
    return new Aggregate(
        name,
        List.copyOf(children),
        distinct,
        type,
        true,
        derived.coercibility(),
        distinct ? Distinct.over(arguments, plain) : plain);
  }

  /** MySQL's table for the rows makes a zero date of one that sql_mode forbids. */
  private static Expression stored(Expression value, Settings settings) {
    if (!value.type().hasDate()) {
      return Conversions.stored(value);
    }
    SqlMode mode = settings.sqlMode();
    return Call.unary(
        "stored date",
        value,
        value.type(),
        false,
        (date, frame) ->
            DateTimes.isValid((Long) date) || TemporalConverters.isAllowed((Long) date, mode)
                ? date
                : (Object) DateTimes.ZERO);
  }

  private static MySqlType type(Collation collation, long limit) {
    if (limit <= VARCHAR_LIMIT) {
      return MySqlType.varchar(limit, collation);
    }
    return MySqlType.text(MySqlType.LONG_BYTES, collation);
  }

  private static Comparator<@Nullable Object[]> by(
      List<Expression> children, int position, boolean descending) {
    MySqlType type = children.get(position).type();
    Ordering ascending = Ordering.of(type);
    // MySQL's tree has no room for NULL, and sorts it as zero or the empty string.
    Object zero =
        switch (ascending.domain()) {
          case SIGNED, UNSIGNED, DATETIME, TIME -> 0L;
          case DECIMAL -> BigDecimal.ZERO;
          case DOUBLE -> 0.0;
          case TEXT -> "";
          case BINARY -> new byte[0];
          case JSON ->
              throw SqlError.unsupported("GROUP_CONCAT with DISTINCT or ORDER BY over JSON");
        };
    int sign = descending ? -1 : 1;
    return (a, b) ->
        sign
            * ascending.compare(
                Objects.requireNonNullElse(a[position], zero),
                Objects.requireNonNullElse(b[position], zero));
  }

  @Override
  public void add(@Nullable Object[] values) {
    if (plan.order == null && length > plan.limit + plan.separator.length) {
      return;
    }
    var text = new ByteArrayOutputStream();
    for (int i = 0; i < plan.argumentCount; i++) {
      Object value = values[i];
      if (value == null) {
        return;
      }
      text.writeBytes(encode(value, plan.types.get(i)));
    }
    var piece = new Piece(values.clone(), text.toByteArray());
    pieces.add(plan.order == null ? pieces.size() : place(piece, plan.order), piece);
    length += size(piece);
    while (length - size(pieces.get(pieces.size() - 1)) > plan.limit + plan.separator.length) {
      length -= size(pieces.remove(pieces.size() - 1));
    }
  }

  /** As in MySQL's tree, a row goes before the earlier rows that sort the same. */
  private int place(Piece piece, Comparator<@Nullable Object[]> order) {
    int missing =
        Collections.binarySearch(
            pieces, piece, (held, added) -> order.compare(held.row, added.row) < 0 ? -1 : 1);
    return -missing - 1;
  }

  private long size(Piece piece) {
    return (long) piece.text.length + plan.separator.length;
  }

  private byte[] encode(Object value, MySqlType type) {
    return plan.result.isBinary() || Types.holdsBytes(type)
        ? ValueText.bytes(value, type)
        : plan.result.characterSet().encode(ValueText.of(value, type));
  }

  @Override
  public @Nullable Object result() {
    if (pieces.isEmpty()) {
      return null;
    }
    var all = new ByteArrayOutputStream();
    for (Piece piece : pieces) {
      all.writeBytes(piece.text);
      all.writeBytes(plan.separator);
    }
    int end = (int) Math.min(all.size() - plan.separator.length, plan.limit);
    byte[] bytes = Arrays.copyOf(all.toByteArray(), end);
    if (plan.result.isBinary()) {
      return bytes;
    }
    CharacterSet set = plan.result.characterSet();
    for (int cut = 1;
        end == plan.limit && cut < set.maxBytes() && !set.isWellFormed(bytes);
        cut++) {
      bytes = Arrays.copyOf(bytes, end - cut);
    }
    return set.decode(bytes);
  }

  @Override
  public long heldBytes() {
    return length + 100L * pieces.size();
  }
}
