package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.IndexDefinition.Kind;
import io.mzmysql.replication.schema.IndexDefinition.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The declaration of an index, read in two steps: CREATE INDEX has the table between them. */
final class IndexClause {
  private final Session session;
  private final Kind kind;
  private final String name;
  private final Map<String, String> options = new HashMap<>();
  private boolean visible = true;
  private String comment = "";

  /** Reads the kind, the name and the algorithm. */
  IndexClause(Tokens in, Session session, String constraintName) {
    this.session = session;
    boolean special = in.acceptAny("PRIMARY", "UNIQUE", "FULLTEXT", "SPATIAL");
    Kind named = special ? Kind.valueOf(in.previous().keyword()) : Kind.PLAIN;
    // Like a full-text index, one of MariaDB's over vectors gives no order.
    kind = !special && in.accept("VECTOR") ? Kind.FULLTEXT : named;
    in.acceptAny("KEY", "INDEX");
    name = in.atAny("(", "USING") ? constraintName : Names.read(in);
    option(in);
  }

  /** Reads the columns and the options. */
  IndexDefinition readParts(Tokens in) {
    List<Part> parts = in.parenthesizedList(() -> part(in));
    while (option(in)) {
      // Options come in any order.
    }
    return new IndexDefinition(name, kind, parts, visible, comment, options, false);
  }

  private Part part(Tokens in) {
    boolean functional = in.at("(");
    String text = functional ? Expressions.read(in, session) : Names.read(in);
    int prefix = in.at("(") ? in.parenthesizedList(in::integer).get(0).intValue() : 0;
    boolean descending = in.acceptAny("ASC", "DESC") && in.previous().is("DESC");
    in.accept("WITHOUT", "OVERLAPS");
    return new Part(text, functional, prefix, descending);
  }

  /** Reads VISIBLE or INVISIBLE, which MariaDB calls NOT IGNORED and IGNORED. */
  static boolean readVisibility(Tokens in) {
    return in.accept("NOT", "IGNORED") || in.next().is("VISIBLE");
  }

  private boolean option(Tokens in) {
    if (in.acceptAny("USING", "TYPE")) {
      options.put("USING", in.next().keyword());
    } else if (in.accept("KEY_BLOCK_SIZE")) {
      in.accept("=");
      options.put("KEY_BLOCK_SIZE", Long.toString(in.integer()));
    } else if (in.accept("WITH", "PARSER")) {
      options.put("WITH PARSER", Names.read(in));
    } else if (in.accept("COMMENT")) {
      comment = OptionClauses.comment(in);
    } else if (in.atAny("VISIBLE", "INVISIBLE", "IGNORED") || in.at("NOT", "IGNORED")) {
      visible = readVisibility(in);
    } else if (session.mariaDb() && in.at(Token.Kind.QUOTED_NAME)) {
      return OptionClauses.acceptSetting(in);
    } else {
      return OptionClauses.acceptEngineAttribute(in);
    }
    return true;
  }
}
