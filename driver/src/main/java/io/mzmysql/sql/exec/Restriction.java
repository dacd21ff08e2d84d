package io.mzmysql.sql.exec;

import io.mzmysql.sql.expr.And;
import io.mzmysql.sql.expr.Between;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparison.Operator;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.InList;
import io.mzmysql.sql.expr.IsNull;
import io.mzmysql.sql.expr.Like;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.expr.Ordering;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a condition implies about one column of a table, in terms that do not read that table.
 *
 * @param values one value, or for {@link Kind#EQUAL} any number
 * @param ordering the one in which the column and the values compare
 */
record Restriction(
    Conjunct source, Slot column, Kind kind, List<Expression> values, Ordering ordering) {
  enum Kind {
    EQUAL,
    /** Equal, or both NULL. */
    SAME,
    ABOVE,
    AT_LEAST,
    BELOW,
    AT_MOST,
    /** The one value is a {@link Like} with a constant pattern. */
    LIKE
  }

  /** All that a condition implies about the columns with these slots. */
  static List<Restriction> of(Conjunct conjunct, BitSet columns) {
    return new Finder(conjunct, columns).find(conjunct.test());
  }

  boolean isPoints() {
    return kind == Kind.EQUAL || kind == Kind.SAME;
  }

  boolean isConstant() {
    return kind == Kind.LIKE || values.stream().allMatch(Expression::constant);
  }

  private record Finder(Conjunct source, BitSet columns) {
    List<Restriction> find(Expression test) {
      var found = new ArrayList<Restriction>();
      if (test instanceof Comparison pair && pair.operator() != Operator.NOT_EQUAL) {
        add(pair.left(), kind(pair.operator()), List.of(pair.right()), pair.ordering(), found);
        add(
            pair.right(),
            kind(pair.operator().mirrored()),
            List.of(pair.left()),
            pair.ordering(),
            found);
      } else if (test instanceof Between range) {
        add(range.operand(), Kind.AT_LEAST, List.of(range.low()), range.ordering(), found);
        add(range.operand(), Kind.AT_MOST, List.of(range.high()), range.ordering(), found);
      } else if (test instanceof InList list) {
        add(list.operand(), Kind.EQUAL, list.items(), list.ordering(), found);
      } else if (test instanceof IsNull isNull
          && isNull.operand() instanceof Slot slot
          && StoredValues.hasOrder(slot.type())) {
        add(slot, Kind.SAME, List.of(Literal.NULL), Ordering.of(slot.type()), found);
      } else if (test instanceof Like like
          && like.pattern().constant()
          && like.operand() instanceof Slot slot
          && slot.type().isText()
          && columns.get(slot.index())) {
        found.add(
            new Restriction(source, slot, Kind.LIKE, List.of(like), Ordering.of(slot.type())));
      } else if (test instanceof And) {
        test.children().forEach(each -> found.addAll(find(each)));
      } else if (test instanceof Or) {
        alternatives(test.children().stream().map(this::find).toList(), found);
      }
      return found;
    }

    /** If every alternative names values for one column, the column has one of all those. */
    private void alternatives(List<List<Restriction>> branches, List<Restriction> found) {
      for (Restriction first : branches.get(0)) {
        var values = new ArrayList<Expression>();
        int covered = 0;
        for (List<Restriction> branch : branches) {
          Restriction match = like(first, branch);
          if (match != null) {
            values.addAll(match.values);
            covered++;
          }
        }
        if (covered == branches.size()) {
          found.add(new Restriction(source, first.column, Kind.EQUAL, values, first.ordering));
        }
      }
    }

    private static @Nullable Restriction like(Restriction model, List<Restriction> candidates) {
      return candidates.stream()
          .filter(
              r ->
                  r.kind == Kind.EQUAL
                      && r.column.equals(model.column)
                      && r.ordering.equals(model.ordering))
          .findFirst()
          .orElse(null);
    }

    private void add(
        Expression operand,
        Kind kind,
        List<Expression> values,
        Ordering ordering,
        List<Restriction> found) {
      boolean converted = operand instanceof Conversion;
      if ((converted ? operand.children().get(0) : operand) instanceof Slot column
          && columns.get(column.index())
          && StoredValues.canSeek(column.type(), converted ? operand.type() : null, kind, ordering)
          && !Slots.read(values).intersects(columns)
          && values.stream().allMatch(Slots::isRepeatable)) {
        found.add(new Restriction(source, column, kind, values, ordering));
      }
    }

    private static Kind kind(Operator operator) {
      return switch (operator) {
        case LESS -> Kind.BELOW;
        case LESS_OR_EQUAL -> Kind.AT_MOST;
        case GREATER -> Kind.ABOVE;
        case GREATER_OR_EQUAL -> Kind.AT_LEAST;
        case NULL_SAFE_EQUAL -> Kind.SAME;
        default -> Kind.EQUAL;
      };
    }
  }
}
