package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.session.Session;
import java.sql.Connection;

/** What a statement needs of its connection. */
public interface StatementOwner extends Connection {
  Session session();

  /** The statement no longer needs to be closed with the connection. */
  void forget(MirrorStatement statement);
}
