"""What knows nothing of games or campaigns: text, forms, pictures, Markdown, jobs and throttles."""
