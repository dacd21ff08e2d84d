package io.mzmysql.sql.bind;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Conversion;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functional dependencies in a relation: from unique keys, equalities and groupings. */
final class Dependencies {
  private record Rule(BitSet given, BitSet determined) {}

  private final List<Rule> rules = new ArrayList<>();
  private final BitSet outer;

  /** The slots that some equality keeps from being NULL. */
  private final BitSet compared = new BitSet();

  Dependencies(Relation relation) {
    outer = Slots.free(relation);
    collect(relation, new BitSet());
  }

  /** The slots that are the same in all rows that agree on the keys. */
  BitSet closure(List<Expression> keys) {
    BitSet known =
        Slots.union(outer, Slots.read(keys.stream().filter(Slot.class::isInstance).toList()));
    for (int before = -1; known.cardinality() > before; ) {
      before = known.cardinality();
      for (Rule rule : rules) {
        if (Slots.containsAll(known, rule.given)) {
          known.or(rule.determined);
        }
      }
    }
    return known;
  }

  /**
   * Adds a relation's rules.
   *
   * @param matched the slots that decide whether an outer join finds the relation's rows; its
   *     equalities hold only if they are known
   */
  private void collect(Relation relation, BitSet matched) {
    if (relation instanceof Relation.Join join) {
      BitSet own = Slots.defined(join);
      join.conjuncts().forEach(conjunct -> equality(conjunct, own, matched));
      for (Relation.Member member : join.members()) {
        Relation inner = member.relation();
        collect(inner, member.optional() ? Slots.union(matched, Slots.free(inner)) : matched);
      }
      return;
    }
    if (relation instanceof Relation.TableScan scan && scan.visibility() != Visibility.HISTORY) {
      uniqueKeys(scan);
      sameColumns(scan);
    } else if (relation instanceof Relation.Projection projection) {
      projection.values().forEach(this::definition);
    } else if (relation instanceof Relation.Aggregation groups && groups.rollup().isEmpty()) {
      groups.keys().forEach(this::definition);
      rules.add(new Rule(Slots.read(Definition.slots(groups.keys())), Slots.defined(groups)));
    }
    if (relation instanceof Relation.OverOne above) {
      collect(above.input(), matched);
    }
  }

  private void definition(Definition definition) {
    BitSet slot = Slots.read(definition.slot());
    rules.add(new Rule(Slots.read(definition.value()), slot));
    if (definition.value() instanceof Slot source) {
      rules.add(new Rule(slot, Slots.read(source)));
    }
  }

  private void equality(Expression conjunct, BitSet own, BitSet matched) {
    if (conjunct instanceof Comparison test && test.operator() == Comparison.Operator.EQUAL) {
      determine(test.left(), test.right(), own, matched);
      determine(test.right(), test.left(), own, matched);
    }
  }

  private void determine(Expression column, Expression by, BitSet own, BitSet matched) {
    Expression bare = column instanceof Conversion conversion ? conversion.operand() : column;
    if (bare instanceof Slot slot && own.get(slot.index())) {
      compared.set(slot.index());
      rules.add(new Rule(Slots.union(Slots.read(by), matched), Slots.read(slot)));
    }
  }

  /** A TIMESTAMP may be read twice: in the session's zone, and in UTC. */
  private void sameColumns(Relation.TableScan scan) {
    Map<Integer, Slot> first = new HashMap<>();
    for (Relation.Read read : scan.columns()) {
      Slot local = first.putIfAbsent(read.position(), read.slot());
      if (local != null) {
        rules.add(new Rule(Slots.read(local), Slots.read(read.slot())));
      }
    }
  }

  private void uniqueKeys(Relation.TableScan scan) {
    for (IndexDefinition index : scan.table().knownLayout().definition().indexes()) {
      var parts = new ArrayList<Slot>();
      for (IndexDefinition.Part part : index.parts()) {
        Slot slot = index.unique() && !part.functional() ? slot(scan, part.text()) : null;
        if (slot != null && (!slot.nullable() || compared.get(slot.index()))) {
          parts.add(slot);
        }
      }
      if (parts.size() == index.parts().size()) {
        rules.add(new Rule(Slots.read(parts), Slots.defined(scan)));
      }
    }
  }

  private static @Nullable Slot slot(Relation.TableScan scan, String name) {
    TableLayout layout = scan.table().knownLayout();
    MirroredColumn column = layout.column(name);
    return scan.columns().stream()
        .filter(read -> column != null && read.position() == column.position())
        .map(Relation.Read::slot)
        .findFirst()
        .orElse(null);
  }
}
