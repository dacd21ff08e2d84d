CREATE TABLE products (
  id INT PRIMARY KEY,
  name VARCHAR(40) NOT NULL,
  price DECIMAL(8,2) NOT NULL
);
CREATE TABLE orders (
  id INT AUTO_INCREMENT PRIMARY KEY,
  product_id INT NOT NULL,
  quantity INT NOT NULL,
  status ENUM('placed', 'paid', 'shipped') NOT NULL DEFAULT 'placed',
  placed_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  FOREIGN KEY (product_id) REFERENCES products (id)
);

INSERT INTO products VALUES
  (1, 'Kettle', 34.90), (2, 'Teapot', 21.50), (3, 'Mug', 7.25), (4, 'Green tea', 5.80), (5, 'Strainer', 3.40);

SET cte_max_recursion_depth = 300000;
INSERT INTO orders (product_id, quantity, status, placed_at)
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 300000)
  SELECT 1 + n % 5, 1 + n % 3, 'shipped', NOW() - INTERVAL n MINUTE FROM numbers;
