package io.mzmysql.dropin;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** The drop-in jar in a class loader of its own, loaded as DBeaver loads a driver. */
final class IsolatedDriver implements AutoCloseable {
  final Driver driver;
  private final URLClassLoader loader;

  IsolatedDriver() throws IOException, ReflectiveOperationException {
    URL[] jar = {DropInJar.PATH.toUri().toURL()};
    loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
    driver = (Driver) Class.forName(DropInJar.DRIVER, true, loader).getConstructor().newInstance();
  }

  Connection connect(String url) throws SQLException {
    return connect(url, new Properties());
  }

  /** The context class loader is the driver's only during this call. */
  Connection connect(String url, Properties properties) throws SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return driver.connect(url, properties);
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
