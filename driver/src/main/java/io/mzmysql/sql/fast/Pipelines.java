package io.mzmysql.sql.fast;

import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.scalar.Timestamps;
import io.mzmysql.sql.expr.scalar.Zones;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.sql.tree.Slots;
import io.mzmysql.store.TableView;
import io.mzmysql.store.Visibility;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the pipeline for a relation, running at once whatever must be held in memory. */
final class Pipelines {
  final Host host;
  final Kernels kernels;
  final Allowance allowance;

  Pipelines(Host host, Allowance allowance) {
    this.host = host;
    this.allowance = allowance;
    kernels = new Kernels(this);
  }

  /** Whether the operator itself has a columnar form. Its inputs need not. */
  static boolean handles(Relation relation) {
    if (relation instanceof Relation.TableScan scan) {
      return scan.visibility() == Visibility.LIVE
          && scan.columns().stream().allMatch(read -> read.position() >= 0);
    }
    if (relation instanceof Relation.Join join) {
      return join.members().stream().anyMatch(member -> !member.optional());
    }
    if (relation instanceof Relation.Aggregation aggregation) {
      return isPure(aggregation.keys())
          && (aggregation.rollup().isEmpty() || Rollup.handles(aggregation));
    }
    if (relation instanceof Relation.Distinct || relation instanceof Relation.Union) {
      return relation.expressions().stream().noneMatch(Kernels::isSerial);
    }
    return relation instanceof Relation.Projection projection && isPure(projection.values());
  }

  private static boolean isPure(List<Definition> definitions) {
    return Definition.values(definitions).stream().noneMatch(Kernels::isSerial);
  }

  /** The relation has no free slots; {@code needed} are those that are read above it. */
  Pipeline of(Relation relation, BitSet needed) {
    if (!handles(relation)) {
      return Pipeline.of(
          host, readPlainly(relation, Slots.intersection(needed, Slots.defined(relation))));
    }
    if (relation instanceof Relation.TableScan scan) {
      return scan(scan);
    }
    if (relation instanceof Relation.Join join) {
      return new HashJoins(this, join, needed).plan();
    }
    if (relation instanceof Relation.Aggregation aggregation) {
      return Pipeline.of(
          host,
          aggregation.rollup().isEmpty()
              ? Grouping.of(this, aggregation, needed).run()
              : Rollup.run(this, aggregation, needed));
    }
    if (relation instanceof Relation.Distinct distinct) {
      return Pipeline.of(host, Grouping.of(this, distinct, needed).run());
    }
    if (relation instanceof Relation.Union union) {
      return Pipeline.of(host, append(union, needed));
    }
    Relation.Projection projection = (Relation.Projection) relation;
    return project(projection.input(), projection.values(), needed);
  }

  Pipeline project(Relation input, List<Definition> values, BitSet needed) {
    List<Definition> used =
        values.stream().filter(each -> needed.get(each.slot().index())).toList();
    Pipeline pipeline = of(input, Slots.union(needed, Slots.read(Definition.values(used))));
    used.forEach(each -> kernels.define(each.slot().index(), kernels.compile(each.value())));
    return pipeline;
  }

  private Table append(Relation.Union union, BitSet needed) {
    BitSet slots = Slots.intersection(needed, Slots.read(union.columns()));
    Table.Builder table = new Table.Builder(slots.stream().toArray(), allowance);
    for (Relation.Branch branch : union.branches()) {
      project(branch.relation(), branch.definitions(union.columns()), slots)
          .addTo(table, slots, kernels);
    }
    return table.build();
  }

  private Pipeline scan(Relation.TableScan scan) {
    TableView table = host.read(scan.table());
    Map<Integer, Morsel.Column> columns = new HashMap<>();
    for (Relation.Read read : scan.columns()) {
      int slot = read.slot().index();
      boolean timestamp = read.slot().type().kind() == MySqlType.Kind.TIMESTAMP;
      ZoneRules zone = timestamp ? host.execution().session().zone() : Zones.UTC;
      boolean zoned = !zone.equals(Zones.UTC);
      Codec codec = scan.table().knownLayout().columns().get(read.position()).codec();
      // The value in UTC goes under a number that no slot has.
      columns.put(
          zoned ? ~slot : slot,
          new Morsel.Column(table.schema().columns().get(read.position()), codec));
      if (zoned) {
        Memo local = new Memo(utc -> Timestamps.toLocal(utc, zone));
        kernels.define(slot, batch -> local.apply(batch.slot(~slot)));
      }
    }
    return Pipeline.of(host, table, columns);
  }

  private Table readPlainly(Relation relation, BitSet slots) {
    Table.Builder table = new Table.Builder(slots.stream().toArray(), allowance);
    List<@Nullable Object[]> rows = new ArrayList<>();
    Runnable flush =
        () -> {
          table.add(
              IntStream.range(0, slots.cardinality())
                  .mapToObj(column -> Values.of(rows.stream().map(row -> row[column]).toArray()))
                  .toList(),
              rows.size());
          rows.clear();
        };
    host.readPlainly(
        relation,
        slots,
        row -> {
          if (rows.size() == Batch.ROWS) {
            flush.run();
          }
          rows.add(row);
        });
    if (!rows.isEmpty()) {
      flush.run();
    }
    return table.build();
  }
}
