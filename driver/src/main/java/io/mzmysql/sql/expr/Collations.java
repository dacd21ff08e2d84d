package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Derives the collation of an operation from those of its operands. */
public final class Collations {
  /** A collation, and how firmly it is held. */
  public record Derived(Collation collation, Coercibility coercibility) {
    @Override
    public String toString() {
      return "(" + collation + "," + coercibility + ")";
    }
  }

  private Collations() {}

  /** The collation of a string made from the operands; the connection's if none is a string. */
  public static Derived forResult(List<Expression> operands, String operation, Settings settings) {
    operands.forEach(operand -> requireSameRank(operand, settings));
    Derived derived = derive(operands, operation);
    return derived.coercibility == Coercibility.NUMERIC
        ? new Derived(settings.collation(), Coercibility.COERCIBLE)
        : derived;
  }

  /** The collation under which the operands are compared. */
  public static Derived forComparison(List<Expression> operands, String operation) {
    Derived derived = derive(operands, operation);
    if (derived.coercibility == Coercibility.NONE) {
      throw illegalMix(operands, operation);
    }
    usable(derived.collation);
    return derived;
  }

  /** An operand in the derived collation. A parameter must fit its character set, as a literal. */
  public static Expression adopt(Expression operand, Derived derived) {
    CharacterSet set = derived.collation.characterSet();
    if (!operand.constant()
        || !operand.type().isText()
        || operand.type().characterSet() != CharacterSet.UTF8MB4
        || set == CharacterSet.UTF8MB4
        || set == CharacterSet.BINARY) {
      return Conversions.string(operand, derived);
    }
    Converter check =
        (value, frame) -> {
          if (!set.holds((String) value)) {
            throw new SqlError(
                1267, "HY000", "Illegal mix of collations: a value does not fit " + derived);
          }
          return value;
        };
    return Conversions.string(
        Constants.fold(Call.unary("fitting " + set, operand, operand.type(), false, check)),
        derived);
  }

  /** MySQL 9 ranks a mix of two collations last, where earlier series rank it second. */
  public static void requireSameRank(Expression operand, Settings settings) {
    if (operand.coercibility() == Coercibility.NONE && settings.dialect() == Dialect.MYSQL_9) {
      throw SqlError.unsupported("further use of a string that mixes two collations, on MySQL 9");
    }
  }

  /** Refuses a collation whose order the mirror does not know. */
  public static Collation usable(Collation collation) {
    if (!collation.isImplemented()) {
      throw SqlError.unsupported("comparing text under the collation " + collation);
    }
    return collation;
  }

  /** {@code operand COLLATE name}. */
  public static Expression collate(Expression operand, String name) {
    Collation collation = named(name);
    boolean number = operand.coercibility() == Coercibility.NUMERIC;
    if (!number) {
      requireCharacterSet(collation, operand.type().characterSet());
    }
    return Conversions.string(operand, new Derived(collation, Coercibility.EXPLICIT));
  }

  public static Collation named(String name) {
    return Collation.named(name)
        .orElseThrow(() -> new SqlError(1273, "HY000", "Unknown collation: '" + name + "'"));
  }

  public static CharacterSet characterSet(String name) {
    return CharacterSet.named(name)
        .orElseThrow(() -> new SqlError(1115, "42000", "Unknown character set: '" + name + "'"));
  }

  private static void requireCharacterSet(Collation collation, CharacterSet set) {
    if (collation.characterSet() != set) {
      throw new SqlError(
          1253,
          "42000",
          "COLLATION '%s' is not valid for CHARACTER SET '%s'".formatted(collation, set));
    }
  }

  private static Derived derive(List<Expression> operands, String operation) {
    requireOneFixedBinary(operands, operation);
    Derived result = of(operands.get(0));
    boolean conflict = false;
    for (Expression operand : operands.subList(1, operands.size())) {
      Derived both = combine(result, of(operand));
      conflict |= both == null;
      result = both == null ? new Derived(Collation.BINARY, Coercibility.NONE) : both;
    }
    if (conflict && result.coercibility != Coercibility.EXPLICIT) {
      throw illegalMix(operands, operation);
    }
    for (Expression operand : operands) {
      if (operand instanceof Literal literal
          && literal.value() instanceof String text
          && !result.collation.isBinary()
          && result.collation.characterSet() != operand.type().characterSet()
          && !result.collation.characterSet().holds(text)) {
        throw illegalMix(operands, operation);
      }
    }
    return result;
  }

  /** The collation of MariaDB's UUID or INET types can order nothing but their values. */
  private static void requireOneFixedBinary(List<Expression> operands, String operation) {
    if (operands.stream().anyMatch(each -> each.type().isFixedBinary())
        && operands.stream()
                .filter(each -> each.coercibility() != Coercibility.IGNORABLE)
                .map(each -> each.type().collation())
                .distinct()
                .count()
            > 1) {
      throw SqlError.unsupported("UUID, INET4 or INET6 beside another type in " + operation);
    }
  }

  private static Derived of(Expression operand) {
    Coercibility coercibility = operand.coercibility();
    boolean number = coercibility == Coercibility.NUMERIC;
    return new Derived(
        number ? CharacterSet.LATIN1.defaultCollation() : operand.type().collation(), coercibility);
  }

  private static @Nullable Derived combine(Derived a, Derived b) {
    if (a.collation.characterSet() != b.collation.characterSet()) {
      return absorbs(a, b) ? a : absorbs(b, a) ? b : null;
    }
    if (a.coercibility != b.coercibility || a.collation.equals(b.collation)) {
      return b.coercibility.firmerThan(a.coercibility) ? b : a;
    }
    if (a.coercibility == Coercibility.EXPLICIT) {
      return null;
    }
    if (a.collation.comparesCodes() && b.collation.comparesCodes()) {
      return new Derived(a.collation, Coercibility.NONE);
    }
    if (a.collation.comparesCodes() || b.collation.comparesCodes()) {
      return a.collation.comparesCodes() ? a : b;
    }
    return new Derived(a.collation.characterSet().binaryCollation(), Coercibility.NONE);
  }

  /** Whether a string of another character set is converted to that of {@code target}. */
  private static boolean absorbs(Derived target, Derived other) {
    CharacterSet to = target.collation.characterSet();
    CharacterSet from = other.collation.characterSet();
    boolean wider = to == CharacterSet.BINARY || from == CharacterSet.ASCII;
    if (target.coercibility != other.coercibility) {
      return target.coercibility.firmerThan(other.coercibility)
          && (wider
              || to.isUnicode()
              || from == CharacterSet.BINARY
              || Coercibility.IMPLICIT.firmerThan(other.coercibility));
    }
    return wider
        || (to.isUnicode() && !from.isUnicode() && from != CharacterSet.BINARY)
        || (to == CharacterSet.UTF8MB4 && from == CharacterSet.UTF8MB3)
        || (to == CharacterSet.UTF16 && from == CharacterSet.UCS2);
  }

  private static SqlError illegalMix(List<Expression> operands, String operation) {
    List<String> names = operands.stream().map(operand -> of(operand).toString()).toList();
    int code = names.size() == 2 ? 1267 : names.size() == 3 ? 1270 : 1271;
    String which =
        names.size() > 3 ? "" : " " + String.join(names.size() == 2 ? " and " : ", ", names);
    return new SqlError(
        code,
        "HY000",
        "Illegal mix of collations%s for operation '%s'".formatted(which, operation));
  }
}
