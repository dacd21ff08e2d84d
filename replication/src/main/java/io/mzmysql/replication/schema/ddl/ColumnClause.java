package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declaration of a column. Its keys and checks go to the table's {@link Constraints}. */
final class ColumnClause {
  private static final int FIRST_VERSION_WITH_INLINE_REFERENCES = 90000;

  private final String name;
  private final Session session;
  private final CollationClauses collation;
  private final TypeParser.Declared type;
  private final Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);
  private @Nullable DefaultClause defaultClause;
  private @Nullable Generation generation;
  private @Nullable Long srid;
  private String comment = "";
  private boolean declaredNull;
  private boolean primary;
  private boolean unique;

  /** Reads what follows the name. */
  ColumnClause(String name, Tokens in, Session session, Constraints constraints) {
    this.name = name;
    this.session = session;
    this.collation = new CollationClauses(session);
    if (in.at("SERIAL")) {
      serial();
    }
    if (session.mariaDb() && in.at("JSON")) {
      constraints.addCheck(name, "json_valid(" + Quote.name(name) + ")");
    }
    this.type = new TypeParser(in, session, collation).read();
    while ((session.mariaDb() && mariaDbAttribute(in, constraints))
        || value(in)
        || flag(in)
        || storage(in)
        || constraint(in, constraints)) {
      // Attributes come in any order.
    }
    if (primary) {
      constraints.add(IndexDefinition.of("", IndexDefinition.Kind.PRIMARY, List.of(Part.of(name))));
    }
    if (unique) {
      constraints.add(IndexDefinition.of("", IndexDefinition.Kind.UNIQUE, List.of(Part.of(name))));
    }
  }

  private boolean mariaDbAttribute(Tokens in, Constraints constraints) {
    if (in.accept("CHECK")) {
      constraints.addCheck(name, Expressions.read(in, session));
    } else if (session.fromDictionary() && in.accept("GENERATED", "ALWAYS", "AS", "ROW")) {
      attributes.add(in.next().is("END") ? Attribute.ROW_END : Attribute.ROW_START);
      attributes.add(Attribute.NOT_NULL);
    } else if (in.accept("COMPRESSED")) {
      in.accept("=", "ZLIB");
    } else {
      return in.accept("WITHOUT", "SYSTEM", "VERSIONING")
          || (in.at("REF_SYSTEM_ID") && OptionClauses.acceptSetting(in))
          || (in.at(Token.Kind.QUOTED_NAME) && OptionClauses.acceptSetting(in));
    }
    return true;
  }

  private boolean value(Tokens in) {
    if (in.accept("DEFAULT")) {
      defaultClause = DefaultClause.read(in, session);
    } else if (in.accept("GENERATED", "ALWAYS", "AS") || in.accept("AS")) {
      String expression = Expressions.read(in, session);
      boolean stored =
          in.acceptAny("VIRTUAL", "STORED", "PERSISTENT") && !in.previous().is("VIRTUAL");
      generation = new Generation(expression, stored);
    } else if (in.accept("COMMENT")) {
      comment = OptionClauses.comment(in);
    } else if (in.accept("SRID")) {
      srid = in.integer();
    } else {
      return collation.accept(in);
    }
    return true;
  }

  private boolean flag(Tokens in) {
    if (in.accept("NOT", "NULL")) {
      attributes.add(Attribute.NOT_NULL);
    } else if (in.accept("NULL")) {
      attributes.remove(Attribute.NOT_NULL);
      declaredNull = true;
    } else if (in.accept("AUTO_INCREMENT")) {
      attributes.addAll(List.of(Attribute.AUTO_INCREMENT, Attribute.NOT_NULL));
    } else if (in.accept("SERIAL", "DEFAULT", "VALUE")) {
      serial();
    } else if (in.accept("ON", "UPDATE") && DefaultClause.acceptNow(in)) {
      attributes.add(Attribute.ON_UPDATE_NOW);
    } else if (in.accept("INVISIBLE")) {
      attributes.add(Attribute.INVISIBLE);
    } else if (in.accept("VISIBLE")) {
      attributes.remove(Attribute.INVISIBLE);
    } else {
      return false;
    }
    return true;
  }

  private void serial() {
    attributes.addAll(List.of(Attribute.AUTO_INCREMENT, Attribute.NOT_NULL));
    unique = true;
  }

  private static boolean storage(Tokens in) {
    if (in.acceptAny("COLUMN_FORMAT", "STORAGE")) {
      in.next();
      return true;
    }
    return in.accept("NOT", "SECONDARY") || OptionClauses.acceptEngineAttribute(in);
  }

  private boolean constraint(Tokens in, Constraints constraints) {
    if (in.accept("PRIMARY", "KEY") || in.accept("KEY")) {
      primary = true;
      attributes.add(Attribute.NOT_NULL);
    } else if (in.accept("UNIQUE")) {
      in.accept("KEY");
      unique = true;
    } else if (in.atAny("CONSTRAINT", "CHECK")) {
      constraints.read(in);
    } else if (in.at("REFERENCES")) {
      if (session.server().versionNumber() >= FIRST_VERSION_WITH_INLINE_REFERENCES) {
        constraints.addForeignKey(constraints.references(in, "", List.of(name)), "");
      } else {
        constraints.references(in, "", List.of(name)); // MySQL 8 reads it and does nothing.
      }
    } else {
      return false;
    }
    return true;
  }

  String name() {
    return name;
  }

  ColumnDefinition define(int id, Collation tableCollation) {
    MySqlType resolved = type.with(collation.resolve(tableCollation));
    ColumnDefault value = defaultClause == null ? ColumnDefault.NONE : defaultClause.of(resolved);
    ColumnDefinition column =
        new ColumnDefinition(id, name, resolved, value, attributes, generation, srid, comment)
            .with(Attribute.OWN_COLLATION, hasCollation(resolved) && collation.isOwn());
    if (resolved.kind() == MySqlType.Kind.TIMESTAMP && !session.explicitTimestampDefaults()) {
      column = withOldTimestampRules(column);
    }
    if (generation != null || column.has(Attribute.AUTO_INCREMENT)) {
      return column.withDefault(ColumnDefault.NONE);
    }
    // SHOW CREATE TABLE prints DEFAULT NULL wherever it holds, except for TEXT and BLOB.
    boolean impliesNull = !session.fromDictionary() || CreateTableText.isLong(resolved);
    return defaultClause == null && column.nullable() && impliesNull
        ? column.withDefault(ColumnDefault.NULL)
        : column;
  }

  private ColumnDefinition withOldTimestampRules(ColumnDefinition column) {
    if (declaredNull) {
      return column;
    }
    if (defaultClause == null) {
      throw new NotUnderstood("a TIMESTAMP under explicit_defaults_for_timestamp=OFF");
    }
    return column.with(Attribute.NOT_NULL, true);
  }

  static boolean hasCollation(MySqlType type) {
    return (type.isText() && !type.isFixedBinary()) || type.isLabelled();
  }
}
