package io.mzmysql.sql.tree;

import static java.util.stream.Stream.concat;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An operator that gives rows. */
public sealed interface Relation {
  default List<Relation> inputs() {
    return List.of();
  }

  /** The expressions that this operator itself evaluates. */
  default List<Expression> expressions() {
    return List.of();
  }

  /** The slots that this operator itself sets. */
  default List<Slot> defines() {
    return List.of();
  }

  /** A column of a table that the query names, by its position in the table. */
  record Read(Slot slot, int position) {
    /** The position of {@code _sign}. */
    public static final int SIGN = -1;

    /** The position of {@code _version}. */
    public static final int VERSION = -2;
  }

  /**
   * The rows of a mirrored table. A TIMESTAMP is given in the session's zone, unless its slot is a
   * DATETIME.
   */
  record TableScan(MirroredTable table, String alias, List<Read> columns, Visibility visibility)
      implements Relation {
    @Override
    public List<Slot> defines() {
      var slots = new ArrayList<Slot>(columns.size());
      columns.forEach(read -> slots.add(read.slot()));
      return slots;
    }
  }

  /** The rows of a system table. */
  record VirtualScan(VirtualTable table, String alias, List<Read> columns) implements Relation {
    @Override
    public List<Slot> defines() {
      return columns.stream().map(Read::slot).toList();
    }
  }

  /**
   * The combinations of the members' rows for which every conjunct holds. With one member it is a
   * filter, and with none it has at most one row. A member may read the slots of others, and is
   * then evaluated for each of their rows.
   */
  record Join(List<Member> members, List<Expression> conjuncts) implements Relation {
    public static final Join ONE_ROW = new Join(List.of(), List.of());

    public static Join of(Relation only) {
      return new Join(List.of(new Member(only, false)), List.of());
    }

    public Join with(Join other) {
      return new Join(
          concat(members.stream(), other.members.stream()).toList(),
          concat(conjuncts.stream(), other.conjuncts.stream()).toList());
    }

    public Join where(List<Expression> more) {
      return more.isEmpty() ? this : with(new Join(List.of(), more));
    }

    @Override
    public List<Relation> inputs() {
      return members.stream().map(Member::relation).toList();
    }

    @Override
    public List<Expression> expressions() {
      return conjuncts;
    }
  }

  /**
   * A member of a join.
   *
   * @param optional whether it gives one row of NULLs when it has no rows. The right side of a LEFT
   *     JOIN is such a member: a {@link Join} with the ON condition among its conjuncts
   */
  record Member(Relation relation, boolean optional) {}

  /**
   * One row for each group, or exactly one if there are no keys. The input's slots hold the group's
   * first row.
   *
   * @param aggregates each an {@code Aggregate}, which may read the keys
   * @param rollup empty, or for each key the slot that is 1 in the rows that sum over it
   */
  record Aggregation(
      Relation input, List<Definition> keys, List<Definition> aggregates, List<Slot> rollup)
      implements OverOne {
    @Override
    public List<Expression> expressions() {
      return concat(keys.stream(), aggregates.stream()).map(Definition::value).toList();
    }

    @Override
    public List<Slot> defines() {
      return Stream.of(Definition.slots(keys), Definition.slots(aggregates), rollup)
          .flatMap(List::stream)
          .toList();
    }
  }

  /** The input's rows, with the results of the functions over one window. */
  record Window(
      Relation input, List<Expression> partition, List<OrderKey> order, List<WindowCall> calls)
      implements OverOne {
    @Override
    public List<Expression> expressions() {
      Stream<Expression> keys = concat(partition.stream(), OrderKey.values(order).stream());
      return concat(keys, calls.stream().flatMap(WindowCall::expressions)).toList();
    }

    @Override
    public List<Slot> defines() {
      return calls.stream().map(WindowCall::slot).toList();
    }
  }

  /** The input's rows, with more values. */
  record Projection(Relation input, List<Definition> values) implements OverOne {
    @Override
    public List<Expression> expressions() {
      return Definition.values(values);
    }

    @Override
    public List<Slot> defines() {
      return Definition.slots(values);
    }
  }

  /** The first of the input's rows for each value of the keys. */
  record Distinct(Relation input, List<Expression> keys) implements OverOne {
    @Override
    public List<Expression> expressions() {
      return keys;
    }
  }

  record Sort(Relation input, List<OrderKey> keys) implements OverOne {
    @Override
    public List<Expression> expressions() {
      return OrderKey.values(keys);
    }
  }

  /** Both numbers are constant integers. */
  record Limit(Relation input, Expression offset, Expression count) implements OverOne {}

  /** UNION ALL, and VALUES. */
  record Union(List<Slot> columns, List<Branch> branches) implements Relation {
    @Override
    public List<Relation> inputs() {
      return branches.stream().map(Branch::relation).toList();
    }

    @Override
    public List<Expression> expressions() {
      return branches.stream().flatMap(branch -> branch.values().stream()).toList();
    }

    @Override
    public List<Slot> defines() {
      return columns;
    }
  }

  /** An operand of a {@link Union}, with a value for each of its columns. */
  record Branch(Relation relation, List<Expression> values) {
    public List<Definition> definitions(List<Slot> columns) {
      return IntStream.range(0, columns.size())
          .mapToObj(i -> new Definition(columns.get(i), values.get(i)))
          .toList();
    }
  }

  /**
   * A recursive table. Its rows are those of the anchor, and those of the step for each row so far.
   *
   * @param previous the slots in which the step finds that row
   */
  record Recursion(
      List<Slot> columns, Union anchor, List<Slot> previous, Union step, boolean distinct)
      implements Relation {
    @Override
    public List<Relation> inputs() {
      return List.of(anchor, step);
    }

    @Override
    public List<Expression> expressions() {
      return concat(anchor.columns().stream(), step.columns().stream())
          .map(Expression.class::cast)
          .toList();
    }

    @Override
    public List<Slot> defines() {
      return concat(columns.stream(), previous.stream()).toList();
    }
  }

  /** The rows that a function, such as JSON_TABLE, makes of one value. */
  record FunctionScan(RowFunction function, Expression argument, List<Slot> columns)
      implements Relation {
    @Override
    public List<Expression> expressions() {
      return List.of(argument);
    }

    @Override
    public List<Slot> defines() {
      return columns;
    }
  }

  /** An operator with one input. */
  sealed interface OverOne extends Relation {
    Relation input();

    @Override
    default List<Relation> inputs() {
      return List.of(input());
    }
  }
}
