package io.mzmysql.replication.schema.ddl;

import static java.util.stream.Collectors.joining;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.CheckConstraint;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ForeignKey;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * MariaDB's IF EXISTS and IF NOT EXISTS in ALTER TABLE. They are logged as typed, so which clauses
 * count is decided when the table's definition is at hand.
 */
final class ConditionalClauses {
  private static final String[] INDEX_WORDS = {
    "INDEX", "KEY", "UNIQUE", "PRIMARY", "FULLTEXT", "SPATIAL"
  };

  private enum Condition {
    NONE,
    PRESENT,
    ABSENT
  }

  private enum Subject {
    COLUMN,
    INDEX,
    FOREIGN_KEY,
    CONSTRAINT;

    Stream<String> namesIn(TableDefinition table) {
      return switch (this) {
        case COLUMN -> table.columns().stream().map(ColumnDefinition::name);
        case INDEX -> table.indexes().stream().map(IndexDefinition::name);
        case FOREIGN_KEY -> table.foreignKeys().stream().map(ForeignKey::name);
        case CONSTRAINT ->
            Stream.of(
                    FOREIGN_KEY.namesIn(table),
                    table.checks().stream().map(CheckConstraint::name),
                    table.indexes().stream()
                        .filter(IndexDefinition::unique)
                        .map(IndexDefinition::name))
                .flatMap(names -> names);
      };
    }
  }

  private static final class Clause {
    Condition condition = Condition.NONE;
    Subject subject = Subject.COLUMN;
    boolean drops;

    /** What it is about; empty if that has no name, or is a list. */
    String name = "";

    /** The names that it may give or take. */
    final Set<String> mentioned = new HashSet<>();

    /** Without the condition. */
    String text = "";
  }

  private final TableName table;
  private final Session session;
  private final List<Clause> clauses = new ArrayList<>();

  private ConditionalClauses(TableName table, Session session) {
    this.table = table;
    this.session = session;
  }

  /** Reads all that is left of the statement. */
  static List<Effect> read(TableName table, Tokens in, Session session) {
    int start = in.mark();
    ConditionalClauses all = new ConditionalClauses(table, session);
    while (!in.atEnd() && !in.at(";")) {
      all.clauses.add(clause(in));
      in.accept(",");
    }
    if (all.clauses.stream().allMatch(clause -> clause.condition == Condition.NONE)) {
      in.rewind(start);
      return new AlterClauses(table, session).read(in);
    }
    AlterClauses every = new AlterClauses(table, session);
    every.dependOn(all::thoseThatCount);
    return every.read(all.tokens(all.clauses.stream()));
  }

  private AlterClauses thoseThatCount(TableDefinition old) {
    AlterClauses chosen = new AlterClauses(table, session);
    chosen.read(tokens(clauses.stream().filter(clause -> counts(clause, old))));
    return chosen;
  }

  private Tokens tokens(Stream<Clause> chosen) {
    return session.tokens(chosen.map(clause -> clause.text).collect(joining(", ")));
  }

  private boolean counts(Clause clause, TableDefinition old) {
    if (clause.condition == Condition.NONE) {
      return true;
    }
    String name = NameCase.INSENSITIVE.fold(clause.name);
    boolean contested =
        clauses.stream()
            .filter(other -> other != clause && other.subject == clause.subject)
            .anyMatch(other -> other.mentioned.contains(name));
    if (name.isEmpty() || (contested && !clause.drops)) {
      throw new NotUnderstood("an IF EXISTS that the old definition does not decide");
    }
    boolean exists = clause.subject.namesIn(old).anyMatch(each -> NameCase.same(each, name));
    return exists == (clause.condition == Condition.PRESENT);
  }

  private static Clause clause(Tokens in) {
    Clause clause = new Clause();
    Token first = in.peek();
    clause.drops = in.next().is("DROP");
    readSubject(clause, in);
    String head = in.textFrom(first);
    if (in.accept("IF", "EXISTS")) {
      clause.condition = Condition.PRESENT;
    } else if (in.accept("IF", "NOT", "EXISTS")) {
      clause.condition = Condition.ABSENT;
    }
    if (clause.name.isEmpty() && Names.isName(in.peek()) && !in.at("USING")) {
      clause.name = in.peek().text();
    }
    clause.mentioned.add(NameCase.INSENSITIVE.fold(clause.name));
    Token rest = in.peek();
    while (!in.atEnd() && !in.atAny(",", ";")) {
      if (in.at("(")) {
        in.parenthesizedText();
      } else if (in.accept("AFTER")) {
        in.next();
      } else {
        clause.mentioned.add(NameCase.INSENSITIVE.fold(in.next().text()));
      }
    }
    clause.text = head + " " + in.textFrom(rest);
    return clause;
  }

  private static void readSubject(Clause clause, Tokens in) {
    in.accept("COLUMN");
    if (in.accept("CONSTRAINT")) {
      clause.subject = Subject.CONSTRAINT;
      if (!in.at("IF") && !Constraints.isNext(in)) {
        clause.name = Names.read(in);
      }
    }
    if (in.accept("FOREIGN", "KEY")) {
      clause.subject = Subject.FOREIGN_KEY;
    }
    while (in.acceptAny(INDEX_WORDS)) {
      clause.subject = Subject.INDEX;
      clause.name = in.previous().is("PRIMARY") ? "PRIMARY" : clause.name;
    }
  }
}
