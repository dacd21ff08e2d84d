package io.mzmysql.replication.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.binlog.BinlogListener;
import io.mzmysql.replication.binlog.BinlogStream;
import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.position.Position;
import io.mzmysql.replication.schema.ddl.AlterTable;
import io.mzmysql.replication.schema.ddl.Altered;
import io.mzmysql.replication.schema.ddl.CreateTable;
import io.mzmysql.replication.schema.ddl.Ddl;
import io.mzmysql.replication.schema.ddl.Effect;
import io.mzmysql.replication.schema.ddl.ImplicitIndexes;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.Positions;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Resets;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs DDL on MySQL, follows it from the binlog alone, and holds the result to the dictionary. */
final class FollowedDatabase implements AutoCloseable {
  private final BlockingQueue<QueryEvent> events = new LinkedBlockingQueue<>();
  private final Map<TableName, TableDefinition> tables = new TreeMap<>();
  private final String database;
  private final Session mysql;
  private final Upstream upstream;
  private final Connection connection;
  private final Dictionary dictionary;
  private final Thread reader;
  private Collation collation;

  /** What the last statement did. */
  List<Effect> effects = List.of();

  @Nullable Altered altered;
  boolean understood;

  FollowedDatabase(TestDatabase db) throws SQLException {
    database = db.name();
    mysql = db.mysql();
    upstream = TestUpstreams.asAdministrator(db.server());
    connection = upstream.connect();
    dictionary = new Dictionary(connection, upstream.facts());
    collation = dictionary.database(database).collation();
    Resets resets = Resets.soFar(connection);
    Position start = Positions.executed(connection);
    reader = new Thread(() -> read(start, resets));
    reader.start();
  }

  private void read(Position start, Resets resets) {
    BinlogListener listener =
        (BinlogListener)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {BinlogListener.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("query")
                      && arguments[0] instanceof QueryEvent event
                      && event.database().equals(database)) {
                    events.add(event);
                  }
                  return method.getReturnType() == boolean.class ? false : null;
                });
    try {
      BinlogStream.follow(upstream, start, resets, listener, progress -> {});
    } catch (SQLException closed) {
      events.clear();
    }
  }

  /** Runs a statement that is logged as one event, and checks the tables that it touched. */
  void follow(String sql) throws SQLException, InterruptedException {
    mysql.run(sql);
    check(sql);
  }

  /** The same, or false if MySQL refuses the statement. */
  boolean tryToFollow(String sql) throws SQLException, InterruptedException {
    try {
      mysql.run(sql);
    } catch (SQLException refused) {
      return false;
    }
    check(sql);
    return true;
  }

  private void check(String sql) throws SQLException, InterruptedException {
    QueryEvent event = events.poll(1, TimeUnit.MINUTES);
    assertThat(event).as(sql).isNotNull();
    Map<TableName, TableDefinition> before = new TreeMap<>(tables);
    effects = Ddl.effects(event, upstream.facts());
    understood = true;
    altered = null;
    for (Effect effect : effects) {
      apply(effect);
    }
    List<TableName> listed =
        dictionary.tables(database).stream().filter(e -> !e.view()).map(e -> e.name()).toList();
    assertThat(tables.keySet()).as(sql).containsExactlyInAnyOrderElementsOf(listed);
    for (TableName name : listed) {
      TableDefinition read = dictionary.table(name);
      if (tables.get(name) == null || hasDoubtfulDefault(tables.get(name))) {
        understood = false;
        tables.put(name, read);
      } else if (!describe(tables.get(name)).equals(describe(read))) {
        String old = before.get(name) == null ? "" : CreateTableText.of(before.get(name));
        assertThat(describe(tables.get(name))).as("%s%n%s%n", old, sql).isEqualTo(describe(read));
      }
      if (!tables.get(name).equals(before.get(name))) {
        assertThat(CreateTableText.of(read)).as(sql).isEqualTo(shown(name));
      }
    }
  }

  private static boolean hasDoubtfulDefault(TableDefinition table) {
    return table.columns().stream()
        .anyMatch(c -> c.has(ColumnDefinition.Attribute.DOUBTFUL_DEFAULT));
  }

  private String shown(TableName name) throws SQLException {
    return Queries.row(connection, "SHOW CREATE TABLE " + name.sql())
        .get(1)
        .replaceFirst(" AUTO_INCREMENT=\\d+", "");
  }

  private void apply(Effect effect) throws SQLException {
    if (effect instanceof CreateTable create) {
      if (!tables.containsKey(create.name())) {
        tables.put(create.name(), create.define(collation).orElse(null));
      }
    } else if (effect instanceof Effect.CreateLike like) {
      tables.put(like.name(), tables.get(like.source()).copyAs(like.name()));
    } else if (effect instanceof AlterTable alter) {
      Optional<TableDefinition> present = Optional.ofNullable(dictionary.table(alter.name()));
      altered = ImplicitIndexes.apply(alter, tables.get(alter.name()), () -> present);
      tables.replaceAll((n, table) -> table.afterColumnRenames(alter.name(), alter::newColumnName));
      tables.put(alter.name(), altered.definition());
    } else if (effect instanceof Effect.Rename rename) {
      tables.put(rename.to(), tables.remove(rename.from()));
      tables.replaceAll((n, t) -> t == null ? null : t.afterRename(rename.from(), rename.to()));
    } else if (effect instanceof Effect.DropTable drop) {
      tables.remove(drop.name());
    } else if (effect instanceof Effect.AlterDatabase alter) {
      collation = alter.database().collation();
    } else if (effect instanceof Effect.Unknown) {
      understood = false;
    }
  }

  /** Everything but the wording of expressions and of partitioning, which MySQL rewrites. */
  private static String describe(TableDefinition table) {
    String text =
        CreateTableText.of(table).replaceFirst("(?s)\n/\\*!\\d+ PARTITION BY.*", " PARTITIONED");
    for (ColumnDefinition column : table.columns()) {
      if (column.generation() != null) {
        text = text.replace("AS (" + column.generation().expression() + ")", "AS (...)");
      }
      if (column.defaultValue() instanceof ColumnDefault.Computed computed) {
        text = text.replace("DEFAULT (" + computed.expression() + ")", "DEFAULT (...)");
      }
      Object value = column.constantDefault().map(c -> c.value()).orElse(null);
      text +=
          "\n"
              + column.type()
              + column.type().length()
              + " = "
              + Arrays.deepToString(new Object[] {value});
    }
    for (IndexDefinition.Part part :
        table.indexes().stream().flatMap(i -> i.parts().stream()).toList()) {
      text = part.functional() ? text.replace("(" + part.text() + ")", "(...)") : text;
    }
    return text.replaceAll("CHECK \\(.*\\)", "CHECK (...)");
  }

  TableDefinition table(String name) {
    return tables.get(new TableName(database, name));
  }

  @Override
  public void close() throws SQLException, InterruptedException {
    connection.close();
    upstream.close();
    reader.join();
  }
}
