package io.mzmysql.sql.fast;

import io.mzmysql.sql.expr.And;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Or;
import io.mzmysql.sql.tree.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** What an OR over several tables says about each of them. */
final class Disjunctions {
  private Disjunctions() {}

  /**
   * Returns further conditions that follow from the ORs: the terms that all branches share, and for
   * each member the OR of the terms that read it alone.
   */
  static List<Expression> implied(List<Expression> conjuncts, List<BitSet> members) {
    List<Expression> implied = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      BitSet read = Slots.read(conjunct);
      if (conjunct instanceof Or or
          && !Kernels.isSerial(or)
          && members.stream().filter(read::intersects).count() > 1) {
        List<List<Expression>> branches = or.children().stream().map(Disjunctions::terms).toList();
        List<Expression> shared =
            branches.get(0).stream()
                .filter(term -> branches.stream().allMatch(each -> each.contains(term)))
                .toList();
        implied.addAll(shared);
        members.forEach(member -> onOneMember(branches, shared, member).ifPresent(implied::add));
      }
    }
    return implied;
  }

  private static Optional<Expression> onOneMember(
      List<List<Expression>> branches, List<Expression> shared, BitSet member) {
    List<Expression> local = new ArrayList<>();
    for (List<Expression> branch : branches) {
      List<Expression> terms =
          branch.stream()
              .filter(term -> !shared.contains(term) && Slots.containsAll(member, Slots.read(term)))
              .toList();
      if (terms.isEmpty()) {
        return Optional.empty();
      }
      local.add(terms.size() == 1 ? terms.get(0) : new And(terms));
    }
    return Optional.of(new Or(local));
  }

  private static List<Expression> terms(Expression branch) {
    return branch instanceof And ? branch.children() : List.of(branch);
  }
}
