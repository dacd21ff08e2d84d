package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import org.jspecify.annotations.Nullable;

/** The CHARACTER SET and COLLATE clauses of a column, a table or a database. */
final class CollationClauses {
  private final Session session;
  private @Nullable CharacterSet characterSet;
  private @Nullable Collation collation;
  private boolean binary;

  CollationClauses(Session session) {
    this.session = session;
  }

  /** Reads a clause, if one is next. */
  boolean accept(Tokens in) {
    if (in.accept("CHARSET") || in.accept("CHARACTER", "SET") || in.accept("CHAR", "SET")) {
      in.accept("=");
      set(CharacterSet.named(in.nameOrString()).orElseThrow(() -> in.error("a character set")));
      return true;
    }
    if (in.accept("COLLATE")) {
      in.accept("=");
      collation = Collation.named(in.nameOrString()).orElseThrow(() -> in.error("a collation"));
      return true;
    }
    return false;
  }

  void set(CharacterSet named) {
    characterSet = named;
  }

  /** The BINARY attribute of a text column. */
  void chooseBinaryCollation() {
    binary = true;
  }

  boolean isEmpty() {
    return characterSet == null && collation == null && !binary;
  }

  /** Whether MySQL's dictionary has the column's collation as its own. */
  boolean isOwn() {
    return session.fromDictionary()
        ? characterSet != null && collation != null
        : characterSet != null || collation != null;
  }

  Collation resolve(Collation inherited) {
    return session.server().meaningOf(named(inherited));
  }

  private Collation named(Collation inherited) {
    if (collation != null && !binary) {
      return collation;
    }
    Collation named = characterSet == null ? inherited : session.defaultCollation(characterSet);
    if (collation != null) {
      throw new NotUnderstood("BINARY together with COLLATE");
    }
    return binary ? named.characterSet().binaryCollation() : named;
  }
}
