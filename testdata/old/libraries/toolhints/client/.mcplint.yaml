effects:
  example.com/cloud.Client.Zap: network delete
