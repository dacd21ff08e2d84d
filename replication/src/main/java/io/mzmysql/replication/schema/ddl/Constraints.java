package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.ForeignKey.Action;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Kind;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayList;
import java.util.List;

/** The indexes, foreign keys and checks that a statement declares. An unnamed one has name "". */
final class Constraints {
  final List<IndexDefinition> indexes = new ArrayList<>();
  final List<ForeignKey> foreignKeys = new ArrayList<>();
  final List<CheckConstraint> checks = new ArrayList<>();

  private final Session session;
  private final TableName table;

  Constraints(Session session, TableName table) {
    this.session = session;
    this.table = table;
  }

  static boolean isNext(Tokens in) {
    return in.at("VECTOR", "KEY")
        || in.at("VECTOR", "INDEX")
        || in.atAny(
            "CONSTRAINT",
            "PRIMARY",
            "UNIQUE",
            "FOREIGN",
            "CHECK",
            "KEY",
            "INDEX",
            "FULLTEXT",
            "SPATIAL");
  }

  boolean mariaDb() {
    return session.mariaDb();
  }

  /** Adds what MariaDB makes of a column's own check, which has the column's name. */
  void addCheck(String column, String expression) {
    checks.removeIf(check -> check.name().equals(column));
    checks.add(new CheckConstraint(column, expression, true));
  }

  void add(IndexDefinition index) {
    indexes.add(index);
  }

  /** Adds a foreign key, and the index that MySQL makes unless another one serves. */
  void addForeignKey(ForeignKey key, String indexName) {
    foreignKeys.add(key);
    List<Part> parts = key.columns().stream().map(Part::of).toList();
    add(IndexDefinition.of(indexName, Kind.PLAIN, parts).withImplicit(true));
  }

  void read(Tokens in) {
    boolean named = in.accept("CONSTRAINT") && !in.atAny("PRIMARY", "UNIQUE", "FOREIGN", "CHECK");
    String constraint = named ? Names.read(in) : "";
    if (in.accept("CHECK")) {
      String expression = Expressions.read(in, session);
      in.accept("ENFORCED");
      checks.add(new CheckConstraint(constraint, expression, !in.accept("NOT", "ENFORCED")));
    } else if (in.accept("FOREIGN", "KEY")) {
      String index = in.at("(") ? "" : Names.read(in);
      ForeignKey key = references(in, constraint, in.parenthesizedList(() -> Names.read(in)));
      addForeignKey(key, named ? constraint : index);
    } else {
      IndexClause index = new IndexClause(in, session, constraint);
      add(index.readParts(in));
    }
  }

  ForeignKey references(Tokens in, String name, List<String> columns) {
    in.expect("REFERENCES");
    TableName parent = session.tableName(in, table.database());
    List<String> parentColumns = in.parenthesizedList(() -> Names.read(in));
    if (in.accept("MATCH")) {
      in.next();
    }
    Action onDelete = mariaDb() ? Action.RESTRICT : Action.NO_ACTION;
    Action onUpdate = onDelete;
    while (in.at("ON")) {
      if (in.accept("ON", "DELETE")) {
        onDelete = action(in);
      } else {
        in.expect("ON", "UPDATE");
        onUpdate = action(in);
      }
    }
    return new ForeignKey(name, columns, parent, parentColumns, onDelete, onUpdate);
  }

  private static Action action(Tokens in) {
    for (Action action : Action.values()) {
      if (in.accept(action.name().split("_"))) {
        return action;
      }
    }
    throw in.error("a referential action");
  }
}
