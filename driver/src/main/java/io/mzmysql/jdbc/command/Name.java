package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A name as it is written, with or without its database. */
record Name(@Nullable String database, String name) {
  static Name parse(Tokens tokens) {
    return parse(tokens, tokens::name);
  }

  /** In a declaration, where scripts for Materialize put names in double quotes. */
  static Name declared(Tokens tokens) {
    return parse(tokens, tokens::nameOrString);
  }

  private static Name parse(Tokens tokens, Supplier<String> part) {
    String first = part.get();
    return tokens.accept(".") ? new Name(first, part.get()) : new Name(null, first);
  }

  TableName table(Session session) {
    return session.tableName(database, name);
  }

  /** As the name of a secret, connection or source, which is one for all databases. */
  String key() {
    return name.toLowerCase(Locale.ROOT);
  }
}
