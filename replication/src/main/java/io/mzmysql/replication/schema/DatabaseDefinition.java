package io.mzmysql.replication.schema;

import io.mzmysql.replication.types.text.Collation;

/** A database, with the collation that its new tables inherit. */
public record DatabaseDefinition(String name, Collation collation) {}
