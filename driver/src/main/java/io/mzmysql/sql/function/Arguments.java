package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call while it is bound. A definition converts the arguments in place, then ends with {@link
 * #returns}:
 *
 * <pre>{@code a.real(0).nullable().returns(MySqlType.DOUBLE, v -> root(v.real(0)))}</pre>
 *
 * <p>The converting methods take positions; none means all, and those past the end are ignored.
 */
public final class Arguments {
  /** Computes a result from the values of the converted arguments. */
  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Values values);
  }

  private final String name;
  private final List<Expression> arguments;
  private final Settings settings;
  private @Nullable Coercibility coercibility;
  private @Nullable Boolean nullable;
  private boolean seesNulls;
  private boolean repeatable = true;

  /** The name, with the arguments and the type, must decide the result. */
  public Arguments(String name, List<Expression> arguments, Settings settings) {
    this.name = name;
    this.arguments = new ArrayList<>(arguments);
    this.settings = settings;
  }

  public String name() {
    return name;
  }

  public Settings settings() {
    return settings;
  }

  public int size() {
    return arguments.size();
  }

  public Expression get(int position) {
    return arguments.get(position);
  }

  public List<Expression> all() {
    return List.copyOf(arguments);
  }

  public MySqlType type(int position) {
    return get(position).type();
  }

  /** The most characters that an argument has as text. */
  public long length(int position) {
    return Types.characters(type(position));
  }

  /** The value of an argument; null if it is NULL or not known at bind time. */
  public @Nullable Object known(int position) {
    Literal literal = Constants.literal(get(position));
    return literal == null ? null : literal.value();
  }

  public Arguments convert(UnaryOperator<Expression> conversion, int... positions) {
    select(positions).forEach(i -> arguments.set(i, conversion.apply(arguments.get(i))));
    return this;
  }

  /** To signed integers; an unsigned value past their range becomes the largest. */
  public Arguments integer(int... positions) {
    return convert(Arguments::saturated, positions);
  }

  public Arguments decimal(int... positions) {
    return convert(Conversions::decimal, positions);
  }

  public Arguments real(int... positions) {
    return convert(Conversions::real, positions);
  }

  public Arguments dateTime(int... positions) {
    return convert(Conversions::dateTime, positions);
  }

  public Arguments time(int... positions) {
    return convert(Conversions::time, positions);
  }

  /** To text or a binary string, each in its own collation. */
  public Arguments string(int... positions) {
    return convert(argument -> Conversions.string(argument, settings), positions);
  }

  /** To {@code String}, also if binary: for formats, names and other text that is only parsed. */
  public Arguments text(int... positions) {
    return string(positions).convert(Arguments::decoded, positions);
  }

  /** To {@code byte[]}: text in its own character set. */
  public Arguments bytes(int... positions) {
    var binary = new Collations.Derived(Collation.BINARY, Coercibility.IMPLICIT);
    return convert(argument -> Conversions.string(argument, binary), positions);
  }

  /** To strings of one collation, which a string result then holds as firmly as they did. */
  public Collation unify(int... positions) {
    return unify(Collations.forResult(at(positions), lowerName(), settings), positions);
  }

  /** As {@link #unify}, for a function that compares the strings. */
  public Collation unifyToCompare(int... positions) {
    return unify(Collations.forComparison(at(positions), lowerName()), positions);
  }

  private Collation unify(Collations.Derived derived, int... positions) {
    convert(argument -> Collations.adopt(argument, derived), positions);
    coercibility = derived.coercibility();
    return derived.collation();
  }

  /** The type of text that the function makes up, in the connection's collation. */
  public MySqlType newText(long characters) {
    return Types.string(characters, settings.collation());
  }

  public Arguments coercibility(Coercibility ofResult) {
    coercibility = ofResult;
    return this;
  }

  /** The result can be NULL although no argument is. */
  public Arguments nullable() {
    return nullable(true);
  }

  public Arguments nullable(boolean resultCanBeNull) {
    nullable = resultCanBeNull;
    return this;
  }

  /** The body runs for NULL arguments too, and each is evaluated only when it is asked for. */
  public Arguments seesNulls() {
    seesNulls = true;
    return this;
  }

  /** Each evaluation may give another result. */
  public Arguments unrepeatable() {
    repeatable = false;
    return this;
  }

  /** The call. Unless it {@link #seesNulls}, a NULL argument makes it NULL. */
  public Expression returns(MySqlType type, Body body) {
    return returnsPrepared(type, bound -> body);
  }

  /** As {@link #returns}, for a body that keeps something {@link Prepared} from its arguments. */
  public Expression returnsPrepared(MySqlType type, Function<List<Expression>, Body> prepare) {
    boolean lazy = seesNulls;
    Function<List<Expression>, Call.Evaluator> code =
        bound -> Values.evaluator(bound, prepare.apply(bound), lazy);
    List<Expression> bound = all();
    boolean string = type.isText() || type.isBinary();
    return Constants.fold(
        new Call(
            name,
            bound,
            type,
            nullable != null ? nullable : bound.stream().anyMatch(Expression::nullable),
            string && coercibility != null ? coercibility : Coercibility.ofLiteral(type),
            repeatable,
            code,
            code.apply(bound)));
  }

  private IntStream select(int... positions) {
    return positions.length == 0
        ? IntStream.range(0, size())
        : Arrays.stream(positions).filter(position -> position < size());
  }

  private List<Expression> at(int... positions) {
    return select(positions).mapToObj(this::get).toList();
  }

  private String lowerName() {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Expression saturated(Expression argument) {
    Expression integer = Conversions.integer(argument);
    if (Ordering.of(integer.type()).domain() != Ordering.Domain.UNSIGNED) {
      return integer;
    }
    return Call.unary(
        "saturated", integer, MySqlType.BIGINT, false, (v, f) -> (Long) v < 0 ? Long.MAX_VALUE : v);
  }

  private static Expression decoded(Expression string) {
    MySqlType from = string.type();
    MySqlType text = Types.string(from.length(), Collation.UTF8MB4_BIN);
    return from.isText()
        ? string
        : Call.unary("decoded", string, text, false, (v, f) -> ValueText.of(v, from));
  }
}
