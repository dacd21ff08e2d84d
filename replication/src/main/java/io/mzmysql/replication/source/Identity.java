package io.mzmysql.replication.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.settings.Secret;
import io.mzmysql.replication.upstream.ServerFacts;
import java.io.IOException;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who the source is: its server's facts and the password that MySQL last accepted. With a {@code
 * dataDir} both are kept on disk, the password as a slow hash.
 */
final class Identity implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Identity.class);

  private final DataFolder folder;
  private volatile ServerFacts facts;
  private volatile Secret password;
  private volatile boolean refused;

  // Guarded by this.
  private final List<Thread> hashers = new ArrayList<>();
  private SourceRecord record;
  private @Nullable Secret hashed;

  Identity(DataFolder folder, SourceRecord record, Secret password) {
    this.folder = folder;
    this.record = record;
    this.facts = record.facts();
    this.password = password;
  }

  ServerFacts facts() {
    return facts;
  }

  Secret password() {
    return password;
  }

  /** Whether MySQL turned the account away when it was last asked. */
  boolean isRefused() {
    return refused;
  }

  boolean isPassword(Secret given) {
    return MessageDigest.isEqual(given.value().getBytes(UTF_8), password.value().getBytes(UTF_8));
  }

  /** Notes the server that is followed now. */
  synchronized void update(SourceRecord current) throws SQLException {
    record = current.withPasswordHash(record.passwordHash());
    facts = current.facts();
    try {
      save();
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    }
  }

  /** Notes the followed server's current variables. */
  void refresh(ServerFacts current) {
    if (current.serverUuid().equals(facts.serverUuid()) && !current.equals(facts)) {
      facts = current;
    }
  }

  /** Notes that MySQL has just accepted the password. */
  synchronized void accepted(Secret given) {
    password = given;
    refused = false;
    if (!folder.isTemporary() && !given.equals(hashed)) {
      hashed = given;
      hashers.removeIf(thread -> !thread.isAlive());
      hashers.add(Threads.start("password-hash", () -> keepHash(given, PasswordHash.of(given))));
    }
  }

  /** Notes that MySQL has just refused the password, which then opens nothing offline either. */
  synchronized void refused() {
    if (!refused) {
      refused = true;
      hashed = null;
      saveHash("");
    }
  }

  private synchronized void keepHash(Secret given, String hash) {
    if (given.equals(hashed)) {
      saveHash(hash);
    }
  }

  private void saveHash(String hash) {
    record = record.withPasswordHash(hash);
    try {
      save();
    } catch (IOException e) {
      hashed = null;
      LOG.warn("Cannot update the login that {} remembers", folder.root(), e);
    }
  }

  private void save() throws IOException {
    if (!folder.isTemporary()) {
      record.write(folder.root());
    }
  }

  @Override
  public void close() {
    List<Thread> running;
    synchronized (this) {
      running = List.copyOf(hashers);
    }
    running.forEach(Threads::join);
  }
}
