package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.And;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.tree.Simplifier;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** What an OR over several tables says about each of them. */
final class Disjunctions {
  private Disjunctions() {}

  /**
   * For each OR and member, the OR of the terms that read that member alone, which must hold too.
   */
  static List<Expression> implied(List<Expression> conjuncts, List<BitSet> members) {
    List<Expression> implied = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      BitSet read = Slots.read(conjunct);
      if (conjunct instanceof Or or
          && !Kernels.isSerial(or)
          && members.stream().filter(read::intersects).count() > 1) {
        List<List<Expression>> branches =
            or.children().stream().map(Simplifier::conjuncts).toList();
        members.forEach(member -> onOneMember(branches, member).ifPresent(implied::add));
      }
    }
    return implied;
  }

  private static Optional<Expression> onOneMember(List<List<Expression>> branches, BitSet member) {
    List<Expression> local = new ArrayList<>();
    for (List<Expression> branch : branches) {
      List<Expression> terms =
          branch.stream().filter(term -> Slots.containsAll(member, Slots.read(term))).toList();
      if (terms.isEmpty()) {
        return Optional.empty();
      }
      local.add(terms.size() == 1 ? terms.get(0) : new And(terms));
    }
    return Optional.of(new Or(local));
  }
}
