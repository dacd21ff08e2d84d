package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A loopback door to a server, through which a test cuts, freezes, slows or redirects the link. */
public final class TcpProxy implements Endpoint, AutoCloseable {
  private static final long UNLIMITED = Long.MAX_VALUE;
  private static final int CHUNK = 16 * 1024;

  private final ServerKind kind;
  private final ServerSocket listener;
  private final Set<Closeable> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicLong delivered = new AtomicLong();
  private final AtomicLong cutAt = new AtomicLong(UNLIMITED);
  private volatile InetSocketAddress target;
  private volatile long bytesPerSecond = UNLIMITED;
  private volatile boolean refusing;
  private volatile @Nullable String version;
  private boolean frozen; // Guarded by this.

  public TcpProxy(Endpoint target) {
    this(target.kind(), target.host(), target.port());
  }

  TcpProxy(ServerKind kind, String host, int port) {
    this.kind = kind;
    target = new InetSocketAddress(host, port);
    try {
      listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::acceptAll, listener);
  }

  @Override
  public ServerKind kind() {
    return kind;
  }

  @Override
  public String host() {
    return LocalInstance.LOOPBACK;
  }

  @Override
  public int port() {
    return listener.getLocalPort();
  }

  /** The bytes passed from the server to all clients so far. */
  public long bytesDelivered() {
    return delivered.get();
  }

  /** Closes all open connections. New ones are served. */
  public void cut() {
    sockets.forEach(this::release);
  }

  /** Cuts once, when this many more bytes have reached clients: in mid-packet, as a rule. */
  public void cutAfter(long bytes) {
    cutAt.set(delivered.get() + bytes);
  }

  /** Cuts, and closes each new connection at once, until {@link #restore}. */
  public void refuse() {
    refusing = true;
    cut();
  }

  /** Keeps old and new connections open but passes nothing, until {@link #restore}. */
  public synchronized void freeze() {
    frozen = true;
  }

  /** Limits what each connection receives from the server, until {@link #restore}. */
  public void slowTo(long bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Makes the link healthy again. */
  public synchronized void restore() {
    refusing = false;
    frozen = false;
    bytesPerSecond = UNLIMITED;
    cutAt.set(UNLIMITED);
    notifyAll();
  }

  /** Gives the server another version in its greeting to new connections. */
  public void greetAs(String otherVersion) {
    version = otherVersion;
  }

  /** Sends new connections to another server. Open ones stay until they are cut. */
  public void retarget(Endpoint other) {
    retarget(other.host(), other.port());
  }

  void retarget(String host, int port) {
    target = new InetSocketAddress(host, port);
  }

  @Override
  public void close() {
    release(listener);
    cut();
    restore();
  }

  private void acceptAll() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      Socket server = new Socket();
      sockets.addAll(Set.of(client, server));
      inBackground(() -> serve(client, server), client, server);
    }
  }

  private void serve(Socket client, Socket server) throws IOException, InterruptedException {
    if (!refusing) {
      server.connect(target);
      String otherVersion = version;
      if (otherVersion != null) {
        client.getOutputStream().write(greeting(server.getInputStream(), otherVersion));
      }
      inBackground(() -> relay(client, server, false), client, server);
      relay(server, client, true);
    }
  }

  private static byte[] greeting(InputStream server, String otherVersion) throws IOException {
    int length = server.readNBytes(4)[0] & 0xFF;
    String real = new String(server.readNBytes(length), ISO_8859_1);
    String body = real.charAt(0) + otherVersion + real.substring(real.indexOf(0));
    return ((char) body.length() + "\0\0\0" + body).getBytes(ISO_8859_1);
  }

  private void relay(Socket from, Socket to, boolean toClient)
      throws IOException, InterruptedException {
    to.setTcpNoDelay(true);
    byte[] chunk = new byte[CHUNK];
    while (true) {
      int length = from.getInputStream().read(chunk);
      awaitThaw(); // A frozen link hides the end of the stream too.
      if (length < 0) {
        return;
      } else if (toClient) {
        deliver(chunk, length, to);
      } else {
        to.getOutputStream().write(chunk, 0, length);
      }
    }
  }

  private void deliver(byte[] chunk, int length, Socket client)
      throws IOException, InterruptedException {
    TimeUnit.NANOSECONDS.sleep(TimeUnit.SECONDS.toNanos(length) / bytesPerSecond);
    long limit = cutAt.get();
    long allowed = Math.max(0, limit - delivered.getAndAdd(length));
    client.getOutputStream().write(chunk, 0, (int) Math.min(length, allowed));
    if (allowed < length) {
      cutAt.compareAndSet(limit, UNLIMITED);
      cut();
    }
  }

  private synchronized void awaitThaw() throws InterruptedException {
    while (frozen) {
      wait();
    }
  }

  private interface Task {
    void run() throws IOException, InterruptedException;
  }

  /** Runs a task on its own thread, and closes its sockets when it ends, however it ends. */
  private void inBackground(Task task, Closeable... owned) {
    Thread thread =
        new Thread(
            new FutureTask<Void>(
                () -> {
                  try {
                    task.run();
                    return null;
                  } finally {
                    Arrays.stream(owned).forEach(this::release);
                  }
                }),
            "testkit-proxy");
    thread.setDaemon(true);
    thread.start();
  }

  private void release(Closeable socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
