package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.text.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** CREATE TABLE. The rows of CREATE TABLE ... SELECT follow it in the binlog. */
public final class CreateTable implements Effect {
  private final TableName name;
  private final boolean ifNotExists;
  private final Session session;
  private final Tokens in;
  private final int body;

  /** Takes the cursor, which is past the name. */
  CreateTable(TableName name, boolean ifNotExists, Tokens in, Session session) {
    this.name = name;
    this.ifNotExists = ifNotExists;
    this.session = session;
    this.in = in;
    this.body = in.mark();
  }

  public TableName name() {
    return name;
  }

  /** If so, the statement did nothing to a table or view that was there. */
  public boolean ifNotExists() {
    return ifNotExists;
  }

  /** If not, the definition has the server's default engine, which a session may override. */
  public boolean namesEngine() {
    in.rewind(body);
    in.parenthesizedText();
    return options().namesEngine();
  }

  /** The new, empty table; or nothing, when its definition and its rows must be read from MySQL. */
  public Optional<TableDefinition> define(Collation databaseCollation) {
    try {
      session.requireExactText();
      return Optional.of(parse(databaseCollation))
          .filter(table -> !table.options().isSequence()) // It starts with a row.
          .filter(table -> !session.printed() || !PrintedTable.isDoubtful(table));
    } catch (NotUnderstood | SyntaxException e) {
      return Optional.empty();
    }
  }

  TableDefinition parse(Collation databaseCollation) {
    in.rewind(body);
    List<ColumnClause> columns = new ArrayList<>();
    Constraints constraints = new Constraints(session, name);
    Map<String, List<IndexDefinition.Part>> periods = new HashMap<>();
    in.expect("(");
    do {
      if (Constraints.isNext(in)) {
        constraints.read(in);
      } else if (!MariaDbTables.acceptPeriod(in, session, periods)) {
        columns.add(new ColumnClause(Names.read(in), in, session, constraints));
      }
    } while (in.accept(","));
    in.expect(")");
    OptionClauses options = options();
    Draft draft = Draft.empty(name, options.create(databaseCollation));
    columns.forEach(column -> draft.columns.add(draft.newColumn(column)));
    if (options.isVersioned()) {
      MariaDbTables.addRowPeriod(draft);
    }
    constraints.indexes.replaceAll(index -> MariaDbTables.withoutPeriods(index, periods));
    return draft.finish(constraints, session.fromDictionary());
  }

  private OptionClauses options() {
    OptionClauses options = new OptionClauses(session);
    while (options.accept(in)
        || options.acceptVersioning(in)
        || in.accept("START", "TRANSACTION")) {
      in.accept(",");
    }
    options.acceptPartitioning(in);
    in.expectEnd();
    return options;
  }
}
