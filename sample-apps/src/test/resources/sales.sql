CREATE TABLE sales (
  id INT AUTO_INCREMENT PRIMARY KEY,
  region VARCHAR(20) NOT NULL,
  amount DECIMAL(8,2) NOT NULL
);
INSERT INTO sales (region, amount) VALUES ('south', 10), ('south', 20);
